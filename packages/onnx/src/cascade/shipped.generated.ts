// Written by benchmarks/src/training/cascade/ship.ts.
import type { Thresholds } from './evidence.js';
export const THRESHOLDS: Thresholds = {"document":3.82,"user":2.77,"memory":3.82,"tool":4.04};
export const CHECKSUMS: Record<string, string> = {
  "config.json": "ae102a2dd8414dd11d95e57aeaf41295afa6f630f7b2002baabcecd956cbe071",
  "tokenizer.json": "de8a9abaffdd5d4c2030c1d95d3037340fef1b55f22b46ce222bb6b99ddc18f9",
  "model.onnx": "68f7235b0ffd007067d9e702cf46522a2d3bb9e4b49a883e1943dc0a176227f0"
};
