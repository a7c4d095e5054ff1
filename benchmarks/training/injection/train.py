"""Fine-tunes the injection classifier: python train.py EXAMPLES.jsonl OUT_DIR

The first stage never sees the left-out attack families, and is saved as OUT_DIR/left-out so that it can be
measured on them. The second goes on from it with every family, and is saved as OUT_DIR/shipped.
A stage that was interrupted starts again from its last saved weights.
"""

import argparse
import json
import random
from pathlib import Path

import torch
from encoder import LAYERS, POSITIONS, SETTINGS, Encoder
from examples import Example, read_examples
from export import export
from rounds import ATTACKS, HARMLESS, Passage, rounds_of
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn
from vocabulary import PAD, SEPARATOR, UNKNOWN, build_vocabulary

# Name, rounds and peak learning rate.
STAGES = [("left-out", 17, 1.6e-4), ("shipped", 7, 1e-4)]
# A step adds up this many groups, each of like lengths so that little is padding.
GROUPS_PER_STEP, GROUP_SIZE = 4, 8
LAYER_DECAY = 0.85
HEAD_BOOST, WORDS_BOOST = 5, 10
WORD_DROPOUT = 0.05
SMOOTHING = 0.003


def group_loss(encoder: Encoder, group: list[Passage]) -> Tensor:
    ids = torch.nn.utils.rnn.pad_sequence([torch.tensor(passage.ids) for passage in group], True, PAD)
    dropped = (torch.rand(ids.shape) < WORD_DROPOUT) & (ids > SEPARATOR)
    logits = encoder(ids.masked_fill(dropped, UNKNOWN), ids != PAD)
    means = [logits[row, passage.window, passage.example.setting].mean() for row, passage in enumerate(group)]
    targets = [abs(passage.example.is_attack - SMOOTHING) for passage in group]
    return cross_entropy(torch.stack(means), torch.tensor(targets))


def steps_of(passages: list[Passage], rng: random.Random) -> list[list[list[Passage]]]:
    ordered = sorted(passages, key=lambda passage: len(passage.ids) + 4 * rng.random())
    groups = [ordered[at : at + GROUP_SIZE] for at in range(0, len(ordered), GROUP_SIZE)]
    rng.shuffle(groups)
    return [groups[at : at + GROUPS_PER_STEP] for at in range(0, len(groups), GROUPS_PER_STEP)]


def train_stage(encoder: Encoder, pool: list[Example], rounds: int, rate: float, folder: Path, seed: int) -> None:
    """The running average of the weights is what is saved, as it is steadier on unseen text."""
    rng = random.Random(seed)
    rates = [rate * LAYER_DECAY ** (LAYERS - 1 - index) for index in range(LAYERS)]
    rates += [rate * HEAD_BOOST, rate * WORDS_BOOST]
    groups = [{"params": list(module.parameters())} for module in [*encoder.layers, encoder.head, encoder.words]]
    optimiser = torch.optim.AdamW(groups, fused=True)
    total = rounds * (ATTACKS + HARMLESS) // (GROUPS_PER_STEP * GROUP_SIZE)
    average = AveragedModel(encoder, multi_avg_fn=get_ema_multi_avg_fn(0.96))
    model_file = folder / "model.onnx"
    export(encoder, model_file)
    step = 0
    for index, chosen in enumerate(rounds_of(pool, rounds, folder, random.Random(rng.random()))):
        losses = []
        for batch in steps_of(chosen, rng):
            step += 1
            for group, peak in zip(optimiser.param_groups, rates, strict=True):
                group["lr"] = peak * min(step / 40, 1.1 - step / total)
            for passages in batch:
                loss = group_loss(encoder, passages)
                (loss / len(batch)).backward()
                losses.append(loss.item())
            torch.nn.utils.clip_grad_norm_(encoder.parameters(), 1)
            optimiser.step()
            optimiser.zero_grad()
            if step % 4 == 0:
                average.update_parameters(encoder)
        export(average.module, model_file)
        torch.save(average.module.state_dict(), folder / "weights.pt")
        print(f"{folder.name} round {index + 1} of {rounds}: loss {sum(losses) / len(losses):.3f}", flush=True)
    encoder.load_state_dict(average.module.state_dict())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("examples", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--threads", type=int, default=1)
    args = parser.parse_args()
    torch.manual_seed(args.seed)
    torch.set_num_threads(args.threads)
    torch.set_flush_denormal(True)

    examples = read_examples(args.examples)
    texts = [text for example in examples if not example.left_out for text in example.texts]
    spec, words = build_vocabulary(texts)
    config = {"model_type": "deberta-v2", "max_position_embeddings": POSITIONS, "id2label": dict(enumerate(SETTINGS))}

    encoder = Encoder(words)
    for index, (name, rounds, rate) in enumerate(STAGES):
        folder = args.out / name
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "tokenizer.json").write_text(json.dumps(spec, ensure_ascii=False, separators=(",", ":")))
        (folder / "config.json").write_text(json.dumps(config, indent=2) + "\n")
        if (folder / "weights.pt").exists():
            encoder.load_state_dict(torch.load(folder / "weights.pt"))
        if (folder / "done").exists():
            continue
        pool = [example for example in examples if index > 0 or not example.left_out]
        train_stage(encoder, pool, rounds, rate, folder, args.seed * len(STAGES) + index)
        (folder / "done").touch()


if __name__ == "__main__":
    main()
