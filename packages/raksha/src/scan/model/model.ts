import type { Committee } from './committee.js';
import { GATE_SIZE } from './gate.js';
import { Network } from './network.js';
import { MODEL, THRESHOLDS } from './weights.generated.js';
import {
  type PackedModel,
  type PackedNetwork,
  SETTINGS,
  type Setting,
  unpackTensor,
  unpackWeights,
} from './weights.js';

function once<Value>(make: () => Value): () => Value {
  let made: Value | undefined;
  return () => (made ??= make());
}

export interface Model {
  gate: Float32Array;
  committee(setting: Setting): Committee;
}

export function unpackModel({ gate, networks }: PackedModel, thresholds: Record<Setting, number>): Model {
  const members = networks.map(({ settings, weights }: PackedNetwork) => ({
    settings,
    network: once(() => new Network(unpackWeights(weights))),
  }));
  const committees: Partial<Record<Setting, Committee>> = {};
  function convene(setting: Setting): Committee {
    const [lead, ...others] = members.flatMap(({ settings, network }) =>
      settings.includes(setting) ? network : [],
    );
    return { lead: lead!, others, head: SETTINGS.indexOf(setting), threshold: thresholds[setting] };
  }
  return {
    gate: unpackTensor(gate, GATE_SIZE),
    committee: (setting) => (committees[setting] ??= convene(setting)),
  };
}

export const shippedModel: () => Model = once(() => unpackModel(MODEL, THRESHOLDS));
