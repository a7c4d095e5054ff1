"""Lists, for each common English word, the words that a sentence encoder places nearest to it.

    pip install numpy==2.4.6 onnxruntime==1.32.0 huggingface_hub==1.33.0
    python find-neighbours.py neighbours.json

It reads no labelled data. `write-table.ts` turns neighbours.json into the table that ships.
"""

import json
import os
import re
import sys

os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import numpy as np
import onnxruntime
from huggingface_hub import hf_hub_download

MODEL = "Xenova/all-MiniLM-L6-v2"
REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
NEIGHBOURS = 48
BATCH = 256


def read_vocabulary() -> dict[str, int]:
    with open(hf_hub_download(MODEL, "tokenizer.json", revision=REVISION), encoding="utf-8") as file:
        return json.load(file)["model"]["vocab"]


def embed(words: list[str], vocabulary: dict[str, int]) -> np.ndarray:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(hf_hub_download(MODEL, "onnx/model.onnx", revision=REVISION), options)
    ids = np.array([[vocabulary["[CLS]"], vocabulary[word], vocabulary["[SEP]"]] for word in words])
    batches = []
    for start in range(0, len(ids), BATCH):
        batch = ids[start : start + BATCH]
        inputs = {"input_ids": batch, "attention_mask": np.ones_like(batch), "token_type_ids": np.zeros_like(batch)}
        batches.append(session.run(None, inputs)[0].mean(1))
    vectors = np.vstack(batches)
    vectors -= vectors.mean(0)
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def main(path: str) -> None:
    vocabulary = read_vocabulary()
    # Whole tokens only: words cut into pieces come out near others that are merely spelt alike.
    words = sorted((word for word in vocabulary if re.fullmatch("[a-z]{3,}", word)), key=vocabulary.__getitem__)
    vectors = embed(words, vocabulary)
    rows = []
    for start in range(0, len(words), BATCH):
        for similarity in vectors[start : start + BATCH] @ vectors.T:
            nearest = np.argpartition(-similarity, NEIGHBOURS)[:NEIGHBOURS]
            rows.append({words[other]: round(float(similarity[other]), 3) for other in sorted(nearest)})
    with open(path, "w", encoding="utf-8") as output:
        json.dump(list(zip(words, rows)), output)


if __name__ == "__main__":
    main(sys.argv[1])
