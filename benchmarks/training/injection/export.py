"""Writes the encoder as an ONNX file with 8-bit weights."""

import copy
import re
import tempfile
import warnings
from pathlib import Path

import onnx
import torch
from encoder import Encoder
from onnxruntime.quantization import QuantType, quantize_dynamic

# The head and the tables of distances are small, and stay exact.
LAYER_WEIGHTS = re.compile(r"/layers\.\d+/\w+/MatMul$")


def export(trained: Encoder, target: Path) -> None:
    encoder = copy.deepcopy(trained)
    encoder.words = encoder.words.packed()
    ids = torch.zeros((2, 8), dtype=torch.long)
    inputs = ["input_ids", "attention_mask"]
    with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings(action="ignore"):
        exact = Path(folder) / "exact.onnx"
        axes = {name: {0: "rows", 1: "tokens"} for name in [*inputs, "logits"]}
        torch.onnx.export(
            encoder,
            (ids, torch.ones_like(ids)),
            exact,
            input_names=inputs,
            output_names=["logits"],
            dynamic_axes=axes,
            opset_version=17,
            dynamo=False,
        )
        linear = [node.name for node in onnx.load(exact).graph.node if LAYER_WEIGHTS.match(node.name)]
        # Seven bits, since full-range products overflow on processors that lack VNNI.
        quantize_dynamic(
            exact,
            target,
            op_types_to_quantize=["MatMul"],
            nodes_to_quantize=linear,
            per_channel=True,
            reduce_range=True,
            weight_type=QuantType.QInt8,
        )
