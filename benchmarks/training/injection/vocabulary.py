"""Gives the English encoder a hundred languages: a foreign word piece gets the vector of its English translations."""

import json
import math
from collections import Counter
from dataclasses import dataclass

import torch
from checkpoints import ENGLISH, MULTILINGUAL
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn import functional
from words import Words

SIZE = 66_000
# The tokenizer's own markers, in the order of their ids, and the English encoder's names for them.
MARKERS = {"<s>": "[CLS]", "<pad>": "[PAD]", "</s>": "[SEP]", "<unk>": "[UNK]"}
PAD, SEPARATOR, UNKNOWN = 1, 2, 3
# A piece is foreign if it is this much likelier (in nats) among all languages than in English.
FOREIGN_ODDS = 1.0
# A piece's rank blends its share of our texts with its share of the two models' own.
OWN_SHARE = 0.6
# Low enough that a clear translation wins outright. A piece with none gets a blur of many.
TEMPERATURE = 0.035


@dataclass
class Lexicon:
    """Each piece's row among a model's word vectors, and its log-probability."""

    rows: dict[str, int]
    scores: dict[str, float]

    @staticmethod
    def of(spec: dict) -> "Lexicon":
        pieces = spec["model"]["vocab"]
        # Markers and raw bytes are given a score of 0.
        scores = {piece: score for piece, score in pieces if score < 0}
        return Lexicon({piece: row for row, (piece, _) in enumerate(pieces)}, scores)


def _may_be_foreign(piece: str) -> bool:
    """Digits and ASCII marks are left as the English encoder cuts them."""
    return any(char.isalpha() or not char.isascii() for char in piece.removeprefix("▁"))


def _with_pieces(template: dict, scores: dict[str, float]) -> dict:
    """The cascade normalises text itself, and never pads or truncates."""
    # It writes the separator between sentences, and special tokens are not looked for in text.
    markers = [{**token, "special": token["id"] != SEPARATOR} for token in template["added_tokens"][: len(MARKERS)]]
    vocab = [[piece, round(score, 3)] for piece, score in (dict.fromkeys(MARKERS, 0.0) | scores).items()]
    limits = dict.fromkeys(("truncation", "padding", "normalizer"))
    return {**template, **limits, "added_tokens": markers, "model": {**template["model"], "vocab": vocab}}


def _most_useful(template: dict, scores: dict[str, float], texts: list[str]) -> dict[str, float]:
    tokenizer = Tokenizer.from_str(json.dumps(_with_pieces(template, scores)))
    counts = Counter(piece for text in texts for piece in set(tokenizer.encode(text).tokens))
    total = counts.total()

    def worth(piece: str) -> float:
        share = OWN_SHARE * counts[piece] / total + (1 - OWN_SHARE) * math.exp(scores[piece])
        # A dropped word can still be spelled out, whereas a dropped letter becomes <unk>.
        return share * 30 if len(piece) == 1 else share

    return {piece: scores[piece] for piece in sorted(scores, key=worth, reverse=True)[: SIZE - len(MARKERS)]}


def _translated(foreign: Tensor, anchors: Tensor, english_anchors: Tensor) -> Tensor:
    """The anchors are English pieces that both models know, so they lead from one space to the other."""
    return torch.cat([(part @ anchors.T / TEMPERATURE).softmax(1) @ english_anchors for part in foreign.split(2000)])


def build_vocabulary(texts: list[str]) -> tuple[dict, Words]:
    """A tokenizer.json, and a vector for each of its pieces."""
    template = MULTILINGUAL.tokenizer()
    english, world = Lexicon.of(ENGLISH.tokenizer()), Lexicon.of(template)
    native = {
        piece: score
        for piece, score in english.scores.items()
        if not _may_be_foreign(piece) or world.scores.get(piece, -math.inf) - score < FOREIGN_ODDS
    }
    others = {piece: score for piece, score in world.scores.items() if _may_be_foreign(piece)}
    kept = _most_useful(template, others | native, texts)

    own, shared = ENGLISH.word_vectors(), MULTILINGUAL.word_vectors()
    shared = functional.normalize(shared - shared.mean(0))
    anchors = [piece for piece in native if piece in world.scores and piece.removeprefix("▁").isascii()]
    pieces = [*MARKERS.values(), *kept]
    foreign = [row for row, piece in enumerate(kept, len(MARKERS)) if piece not in native]
    origins = torch.zeros(SIZE, shared.shape[1])
    origins[foreign] = shared[[world.rows[pieces[row]] for row in foreign]]
    # A foreign piece's row is only a placeholder until it is translated.
    vectors = own[[english.rows.get(piece, 0) for piece in pieces]]
    vectors[foreign] = _translated(
        origins[foreign],
        shared[[world.rows[piece] for piece in anchors]],
        own[[english.rows[piece] for piece in anchors]],
    )
    return _with_pieces(template, kept), Words(vectors, origins)
