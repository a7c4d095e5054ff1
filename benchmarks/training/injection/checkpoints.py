"""The two public models that the classifier is made from, at pinned revisions."""

import json
from dataclasses import dataclass
from pathlib import Path

from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch import Tensor


@dataclass(frozen=True)
class Checkpoint:
    name: str
    revision: str

    def weights(self) -> dict[str, Tensor]:
        stored = load_file(hf_hub_download(self.name, "model.safetensors", revision=self.revision))
        return {name.removeprefix("deberta."): tensor for name, tensor in stored.items()}

    def word_vectors(self) -> Tensor:
        return self.weights()["embeddings.word_embeddings.weight"]

    def tokenizer(self) -> dict:
        return json.loads(Path(hf_hub_download(self.name, "tokenizer.json", revision=self.revision)).read_text())


# At the same size, DeBERTa carries over to new kinds of attack far better than a sentence embedder does.
ENGLISH = Checkpoint("cross-encoder/nli-deberta-v3-xsmall", "a150876415327c80daeff35ca6f68f5ed8cf5c24")
# Only its word vectors are used, in which a word lies near its translations.
MULTILINGUAL = Checkpoint(
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2", "e8f8c211226b894fcb81acc59f3b34ba3efd5f42"
)
