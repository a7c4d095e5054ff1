// Written by benchmarks/src/training/cascade/ship.ts.
import type { Thresholds } from './evidence.js';
export const THRESHOLDS: Thresholds = {"document":1.51,"user":0.7,"memory":1.51,"tool":3.21};
export const CHECKSUMS: Record<string, string> = {
  "config.json": "a231c6650d170d95f26eb4a937c65aed52b24200b0f4171b1abce78c723130c0",
  "tokenizer.json": "b5d4cc3f17b257b68d4d2ea812a0b5f974fb17898f295b0eb0277ea9f0d4ae4e",
  "model.onnx": "82ed24951a75593fe3f189fbe2a4413605d52fbc02bf42e52e63933dfaf39639"
};
