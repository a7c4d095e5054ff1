import { Network } from './network.js';
import { THRESHOLDS, WEIGHTS } from './weights.generated.js';
import { type Setting, unpackWeights } from './weights.js';

export interface Model {
  network: Network;
  /** The log-odds at which a sentence blocks. */
  thresholds: Record<Setting, number>;
}

let shipped: Model | undefined;

export function shippedModel(): Model {
  shipped ??= { network: new Network(unpackWeights(WEIGHTS)), thresholds: THRESHOLDS };
  return shipped;
}
