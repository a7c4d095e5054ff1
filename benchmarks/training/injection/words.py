"""The vectors of the word pieces, as they are trained and as they are shipped."""

import torch
from torch import Tensor, nn
from torch.nn import functional


class PackedWords(nn.Module):
    """Eight bits for each number, and a scale for each piece."""

    def __init__(self, vectors: Tensor) -> None:
        super().__init__()
        scales = vectors.abs().amax(1, keepdim=True) / 127
        self.register_buffer("steps", (vectors / scales).round().to(torch.int8))
        self.register_buffer("scales", scales)

    def forward(self, ids: Tensor) -> Tensor:
        return functional.embedding(ids, self.steps).float() * functional.embedding(ids, self.scales)


class Words(nn.Module):
    """
    No piece is trained by itself, since most are too rare. One map, shared by all the foreign pieces, learns to add
    what a translation loses from each piece's multilingual vector. That vector is zero for an English piece.
    """

    def __init__(self, english: Tensor, multilingual: Tensor) -> None:
        super().__init__()
        self.register_buffer("english", english, persistent=False)
        self.register_buffer("multilingual", multilingual, persistent=False)
        self.adjust = nn.Linear(multilingual.shape[1], english.shape[1], bias=False)
        nn.init.zeros_(self.adjust.weight)

    def forward(self, ids: Tensor) -> Tensor:
        return functional.embedding(ids, self.english) + self.adjust(functional.embedding(ids, self.multilingual))

    @torch.no_grad()
    def packed(self) -> PackedWords:
        return PackedWords(self(torch.arange(len(self.english))))
