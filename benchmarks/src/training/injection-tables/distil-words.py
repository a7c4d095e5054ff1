"""Maps the common words of many languages onto a few thousand English "concepts", each with a small vector.

    pip install numpy==2.4.6 scipy==1.17.1 safetensors==0.8.0 tokenizers==0.22.2 huggingface_hub wordfreq==3.1.1
    python distil-words.py DATA_DIR words.json

No label is read, so the result is the same whichever attacks a later training run leaves out.
`write-vocabulary.ts` turns words.json into the table that ships.
"""

import collections
import glob
import gzip
import json
import re
import sys

import numpy as np
from huggingface_hub import hf_hub_download
from safetensors.numpy import load_file
from scipy.special import erf
from tokenizers import Tokenizer
from wordfreq import top_n_list, word_frequency

MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
REVISION = "e8f8c211226b894fcb81acc59f3b34ba3efd5f42"
LAYERS, HEADS = 12, 12
CONCEPTS, MEANING_DIMENSIONS, ENGLISH_WORDS = 7000, 59, 26000
# A word less like its nearest concept than this is left unknown.
LEAST_SIMILARITY = 0.5
OTHER_WORDS = {
    **dict.fromkeys(["de", "es", "fr", "zh"], 7000),
    **dict.fromkeys(["it", "pt", "ru", "ja"], 5000),
    **dict.fromkeys(["ar", "ko", "hi", "tr", "nl", "pl", "id"], 3000),
    **dict.fromkeys(["vi", "uk", "fa"], 1500),
}
FORMS = ["verb", "ing", "ed", "s", "ly"]


def technical_frequencies(data_dir: str) -> dict[str, float]:
    """General word lists underrate the words of software, so harmless training text has a say too."""
    counts: collections.Counter[str] = collections.Counter()
    for path in sorted(glob.glob(f"{data_dir}/injection/benign_*") + glob.glob(f"{data_dir}/mcp-tools/honest-*")):
        with gzip.open(path, "rt") as lines:
            rows = [json.loads(line) for line in lines]
        for row in rows:
            if row["split"] == "train" and "lang" not in row:
                text = row["text"] if "text" in row else row["tool"].get("description") or ""
                counts.update(set(re.findall(r"[a-z]{2,}", text.lower())))
    total = sum(counts.values())
    return {word: count / total for word, count in counts.items() if count >= 4}


def english_words(data_dir: str) -> list[str]:
    technical = technical_frequencies(data_dir)
    words = {word for word in top_n_list("en", ENGLISH_WORDS) if re.fullmatch(r"[a-z]+('[a-z]+)?", word)}
    words |= {word for word in technical if word_frequency(word, "en") > 0}
    # The bonus lets verbs in: they decide whether a sentence is an order.
    weight = lambda w: (word_frequency(w, "en") + technical.get(w, 0)) * (3 if form_of(w) == "verb" else 1)
    return sorted(words, key=lambda word: (-weight(word), word))


def form_of(word: str) -> str:
    """The embedding of a lone word hardly tells "ignore" from "ignored"; its neighbours in the word list do."""
    frequency = lambda w: word_frequency(w, "en")
    stems = [word, word.removesuffix("e"), word + word[-1]]
    if max(frequency(stem + "ing") for stem in stems) > max(frequency(word) / 60, 3e-8) and len(word) > 1:
        return "verb"
    for ending in FORMS[1:]:
        if word.endswith(ending) and len(word) > len(ending) + 2 and not word.endswith(("ss", "us", "is")):
            return ending
    return "other"


def encode(weights: dict[str, np.ndarray], ids: np.ndarray) -> np.ndarray:
    """BERT's forward pass and mean pooling, for a batch of token lists of one length."""
    batch, length = ids.shape

    def dense(x: np.ndarray, name: str) -> np.ndarray:
        return x @ weights[f"{name}.weight"].T + weights[f"{name}.bias"]

    def norm(x: np.ndarray, name: str) -> np.ndarray:
        x = x - x.mean(-1, keepdims=True)
        x = x / np.sqrt((x * x).mean(-1, keepdims=True) + 1e-12)
        return x * weights[f"{name}.LayerNorm.weight"] + weights[f"{name}.LayerNorm.bias"]

    x = weights["embeddings.word_embeddings.weight"][ids] + weights["embeddings.position_embeddings.weight"][:length]
    x = norm(x + weights["embeddings.token_type_embeddings.weight"][0], "embeddings").reshape(batch * length, -1)
    for layer in (f"encoder.layer.{index}" for index in range(LAYERS)):
        query, key, value = (
            dense(x, f"{layer}.attention.self.{part}").reshape(batch, length, HEADS, -1).transpose(0, 2, 1, 3)
            for part in ("query", "key", "value")
        )
        scores = query @ key.transpose(0, 1, 3, 2) * query.shape[-1] ** -0.5
        scores = np.exp(scores - scores.max(-1, keepdims=True))
        mixed = (scores / scores.sum(-1, keepdims=True) @ value).transpose(0, 2, 1, 3).reshape(x.shape)
        x = norm(x + dense(mixed, f"{layer}.attention.output.dense"), f"{layer}.attention.output")
        inner = dense(x, f"{layer}.intermediate.dense")
        inner *= 0.5 + 0.5 * erf(inner * 0.5**0.5)
        x = norm(x + dense(inner, f"{layer}.output.dense"), f"{layer}.output")
    return x.reshape(batch, length, -1).mean(1)


def embed(words: list[str]) -> np.ndarray:
    tokenizer = Tokenizer.from_file(hf_hub_download(MODEL, "tokenizer.json", revision=REVISION))
    weights = load_file(hf_hub_download(MODEL, "model.safetensors", revision=REVISION))
    by_length = collections.defaultdict(list)
    for index, word in enumerate(words):
        ids = tokenizer.encode(word).ids
        by_length[len(ids)].append((index, ids))
    vectors = np.zeros((len(words), 384), np.float32)
    for group in by_length.values():
        for start in range(0, len(group), 128):
            indexes, ids = zip(*group[start : start + 128])
            vectors[list(indexes)] = encode(weights, np.array(ids))
    return vectors


def unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def word_list(data_dir: str) -> tuple[list[str], int]:
    """The words, English first, and how many are English."""
    english = english_words(data_dir)
    ranked = sorted(
        (rank, word) for language, count in OTHER_WORDS.items() for rank, word in enumerate(top_n_list(language, count))
    )
    return list(dict.fromkeys(english + [word for _, word in ranked if not re.search(r"[\d.']", word)])), len(english)


def distil(words: list[str], english_count: int, vectors: np.ndarray) -> dict[str, list]:
    vectors = unit(vectors - vectors[:CONCEPTS].mean(0))
    concepts = vectors[:CONCEPTS]
    forms = np.array([form_of(word) for word in words[:english_count]])
    entries = [[word, index] for index, word in enumerate(words[:CONCEPTS])]
    for index in range(CONCEPTS, len(words)):
        similarity = concepts @ vectors[index]
        # Among near ties, an English word keeps its form, and any other takes the commoner concept.
        bonus = (
            0.15 * (forms[:CONCEPTS] == forms[index])
            if index < english_count
            else -0.015 * np.log(np.arange(CONCEPTS) + 50)
        )
        nearest = int(np.argmax(similarity + bonus))
        if similarity[nearest] >= (LEAST_SIMILARITY * 0.7 if index < english_count else LEAST_SIMILARITY):
            entries.append([words[index], nearest])

    _, spread, axes = np.linalg.svd(concepts, full_matrices=False)
    meaning = unit(concepts @ axes[:MEANING_DIMENSIONS].T / np.sqrt(spread[:MEANING_DIMENSIONS]))
    form_flags = 0.35 * (forms[:CONCEPTS, None] == np.array(FORMS))
    return {"words": entries, "vectors": np.hstack([meaning, form_flags]).round(4).tolist()}


if __name__ == "__main__":
    all_words, english_total = word_list(sys.argv[1])
    with open(sys.argv[2], "w") as output:
        json.dump(distil(all_words, english_total, embed(all_words)), output)
