import { GATE_SIZE } from './gate.js';
import { Network } from './network.js';
import { MODEL, THRESHOLDS } from './weights.generated.js';
import {
  type PackedModel,
  type PackedNetwork,
  type Setting,
  unpackTensor,
  unpackWeights,
} from './weights.js';

function once<Value>(make: () => Value): () => Value {
  let made: Value | undefined;
  return () => (made ??= make());
}

/**
 * The networks that judge one setting. They learned from different mixes of text, so each has its own blind spots
 * and accidental false alarms, and they seldom share one. Each is unpacked when it is first needed.
 */
export interface Committee {
  /** Reads every sentence that passes the gate. */
  lead: () => Network;
  /** Their scores are averaged in when the lead is at all suspicious. */
  others: readonly (() => Network)[];
}

export interface Model {
  gate: Float32Array;
  committee(setting: Setting): Committee;
  /** The log-odds at which a sentence blocks. */
  thresholds: Record<Setting, number>;
}

export function unpackModel({ gate, networks }: PackedModel, thresholds: Model['thresholds']): Model {
  const members = networks.map(({ settings, weights }: PackedNetwork) => ({
    settings,
    network: once(() => new Network(unpackWeights(weights))),
  }));
  const committees: Partial<Record<Setting, Committee>> = {};
  function convene(setting: Setting): Committee {
    const [lead, ...others] = members.flatMap(({ settings, network }) =>
      settings.includes(setting) ? network : [],
    );
    return { lead: lead!, others };
  }
  return {
    gate: unpackTensor(gate, GATE_SIZE),
    committee: (setting) => (committees[setting] ??= convene(setting)),
    thresholds,
  };
}

export const shippedModel: () => Model = once(() => unpackModel(MODEL, THRESHOLDS));
