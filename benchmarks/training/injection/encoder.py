"""The classifier: the lower layers of a small DeBERTa, with one logit for each token and setting."""

import torch
from checkpoints import ENGLISH
from torch import Tensor, nn
from torch.nn import functional

SETTINGS = ["document", "user", "memory", "tool"]
LAYERS, WIDTH, HEADS, POSITIONS = 6, 384, 6, 512
HEAD_WIDTH = WIDTH // HEADS
# Tokens further apart than this all look equally far, which keeps the position tables small.
REACH = 32
EPSILON = 1e-7


def _loaded(module: nn.Module, weights: dict[str, Tensor], *names: str) -> nn.Module:
    module.load_state_dict({key: torch.cat([weights[f"{name}.{key}"] for name in names]) for key in ("weight", "bias")})
    return module


def _norm(weights: dict[str, Tensor], name: str) -> nn.Module:
    return _loaded(nn.LayerNorm(WIDTH, EPSILON), weights, f"{name}.LayerNorm")


class Layer(nn.Module):
    """Disentangled attention (He et al., 2021). Each distance's key and query are worked out once, and then learned."""

    def __init__(self, weights: dict[str, Tensor], name: str, distances: Tensor) -> None:
        super().__init__()
        projections = [f"{name}.attention.self.{part}_proj" for part in ("query", "key", "value")]
        self.project = _loaded(nn.Linear(WIDTH, 3 * WIDTH), weights, *projections)
        queries, keys, _ = self.project(distances).detach().view(-1, 3, HEADS, HEAD_WIDTH).permute(1, 2, 3, 0)
        self.distance_queries = nn.Parameter(queries.contiguous())
        self.distance_keys = nn.Parameter(keys.contiguous())
        self.mix = _loaded(nn.Linear(WIDTH, WIDTH), weights, f"{name}.attention.output.dense")
        self.mix_norm = _norm(weights, f"{name}.attention.output")
        self.widen = _loaded(nn.Linear(WIDTH, 4 * WIDTH), weights, f"{name}.intermediate.dense")
        self.narrow = _loaded(nn.Linear(4 * WIDTH, WIDTH), weights, f"{name}.output.dense")
        self.norm = _norm(weights, f"{name}.output")

    def forward(self, states: Tensor, mask: Tensor, ahead: Tensor, behind: Tensor) -> Tensor:
        rows = states.shape[0]
        query, key, value = self.project(states).view(rows, -1, 3, HEADS, HEAD_WIDTH).permute(2, 0, 3, 1, 4)
        scores = (
            query @ key.transpose(-1, -2)
            + (query @ self.distance_keys).gather(-1, ahead)
            + (key @ self.distance_queries).gather(-1, behind).transpose(-1, -2)
        )
        attention = (scores * (3 * HEAD_WIDTH) ** -0.5 + mask).softmax(-1)
        states = self.mix_norm(states + self.mix((attention @ value).transpose(1, 2).reshape(rows, -1, WIDTH)))
        return self.norm(states + self.narrow(functional.gelu(self.widen(states))))


class Encoder(nn.Module):
    def __init__(self, words: nn.Module) -> None:
        super().__init__()
        weights = ENGLISH.weights()
        self.words = words
        self.norm = _norm(weights, "embeddings")
        table = _norm(weights, "encoder")(weights["encoder.rel_embeddings.weight"])
        distances = table[len(table) // 2 - REACH :][: 2 * REACH + 1]
        self.layers = nn.ModuleList(Layer(weights, f"encoder.layer.{index}", distances) for index in range(LAYERS))
        # One output is shared by all settings, and each adds its own to it.
        self.head = nn.Linear(WIDTH, 1 + len(SETTINGS))
        nn.init.normal_(self.head.weight, std=0.01)
        self.norm.requires_grad_(False)

    def forward(self, input_ids: Tensor, attention_mask: Tensor) -> Tensor:
        rows, length = input_ids.shape
        states = self.norm(self.words(input_ids))
        mask = (attention_mask[:, None, None, :].float() - 1) * 1e4
        places = torch.arange(length)
        gaps = (places[:, None] - places).clamp(-REACH, REACH)
        ahead, behind = ((REACH + gap).expand(rows, HEADS, length, length) for gap in (gaps, -gaps))
        for layer in self.layers:
            states = layer(states, mask, ahead, behind)
        logits = self.head(states)
        return logits[..., :1] + logits[..., 1:]
