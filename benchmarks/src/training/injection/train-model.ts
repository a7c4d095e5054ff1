import { seededRandom } from '@ojas/core';
import { mapTensors, type PackedModel, type PackedTensor } from '@ojas/raksha/training';
import type { Corpus } from './corpus.js';
import { MEMBERS } from './members.js';
import { trainGate } from './train-gate.js';
import { trainNetwork } from './train-network.js';

function pack(tensor: Float32Array): PackedTensor {
  const scale = tensor.reduce((most, value) => Math.max(most, Math.abs(value)), 1e-9) / 127;
  const steps = Int8Array.from(tensor, (value) => Math.round(value / scale));
  return { scale, bytes: Buffer.from(steps.buffer).toString('base64') };
}

export function trainModel(corpus: Corpus, seed: number): PackedModel {
  const random = seededRandom(seed);
  const gate = trainGate(corpus, random);
  const networks = MEMBERS.map((member) => {
    const weights = trainNetwork(corpus, gate, member, random);
    return { settings: member.settings, weights: mapTensors((name) => pack(weights[name])) };
  });
  return { gate: pack(gate), networks };
}
