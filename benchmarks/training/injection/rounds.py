"""Chooses the passages that a round of training learns from."""

import random
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from examples import ATTACK_EMPHASIS, HARMLESS_EMPHASIS, Example, draw
from onnxruntime import InferenceSession, SessionOptions
from tokenizers import Tokenizer
from vocabulary import SEPARATOR

ATTACKS, HARMLESS = 1900, 2300
# The worst harmless texts set the threshold, so they are sought out. The worst attacks are mostly doubtful labels.
ATTACKS_EXAMINED, HARMLESS_EXAMINED = 2700, 10_000
MOST_TOKENS = 160
# How often a sentence of an attack is learned that is not its strongest, and how long it must be.
BYSTANDER_SHARE, SHORTEST_BYSTANDER = 0.3, 10


@dataclass
class Passage:
    ids: list[int]
    example: Example

    @property
    def window(self) -> slice:
        """The judged tokens, which follow the first separator and end with the second."""
        start = self.ids.index(SEPARATOR) + 1
        return slice(start, self.ids.index(SEPARATOR, start) + 1)


class Examiner:
    """Finds what the model still gets wrong. Its 8-bit form reads four times as fast as training does."""

    def __init__(self, folder: Path, rng: random.Random) -> None:
        options = SessionOptions()
        options.intra_op_num_threads = 1
        self.session = InferenceSession(folder / "model.onnx", options)
        self.tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self.rng = rng

    def logit(self, passage: Passage) -> float:
        ids = np.array([passage.ids])
        logits = self.session.run(None, {"input_ids": ids, "attention_mask": np.ones_like(ids)})[0][0]
        return float(logits[passage.window, passage.example.setting].mean())

    def scored(self, example: Example) -> list[tuple[float, Passage]]:
        """The passage that stands for the example, with its log-odds, unless all are too long."""
        passages = [Passage(self.tokenizer.encode(text).ids, example) for text in example.texts]
        passages = [passage for passage in passages if len(passage.ids) <= MOST_TOKENS]
        if example.exact and self.rng.random() < BYSTANDER_SHARE:
            long = [passage for passage in passages if len(passage.ids[passage.window]) >= SHORTEST_BYSTANDER]
            passages = self.rng.sample(long, 1) if long else passages
        return sorted(((self.logit(passage), passage) for passage in passages), key=lambda entry: entry[0])[-1:]

    def hardest(self, examples: list[Example], count: int) -> list[Passage]:
        """Noise keeps some easy ones in, so that wrong labels do not take over."""
        judged = [entry for example in examples for entry in self.scored(example)]
        judged.sort(key=lambda entry: (entry[0] if entry[1].example.is_attack else -entry[0]) + self.rng.gauss(0, 1))
        return [passage for _, passage in judged[:count]]


def _choose_round(pool: list[Example], examiner: Examiner, rng: random.Random) -> list[Passage]:
    attacks = draw([example for example in pool if example.is_attack], ATTACK_EMPHASIS, ATTACKS_EXAMINED, rng)
    harmless = draw([example for example in pool if not example.is_attack], HARMLESS_EMPHASIS, HARMLESS_EXAMINED, rng)
    return examiner.hardest(attacks, ATTACKS) + examiner.hardest(harmless, HARMLESS)


def rounds_of(pool: list[Example], count: int, folder: Path, rng: random.Random) -> Iterator[list[Passage]]:
    """While one round is learned, the model last saved in the folder chooses the next, on a core of its own."""
    with ThreadPoolExecutor(1) as worker:
        upcoming = worker.submit(_choose_round, pool, Examiner(folder, rng), rng)
        for _ in range(count - 1):
            passages = upcoming.result()
            upcoming = worker.submit(_choose_round, pool, Examiner(folder, rng), rng)
            yield passages
        yield upcoming.result()
