import { Network } from './network.js';
import { THRESHOLDS, WEIGHTS } from './weights.generated.js';
import { type Setting, unpackWeights } from './weights.js';

export interface Model {
  /** Reads every sentence that passes its gate. */
  network: Network;
  /**
   * Networks trained from other seeds, whose scores are averaged in when the first is at all suspicious.
   * Each has its own accidental false alarms, and they seldom share one.
   */
  secondOpinions?: () => readonly Network[];
  /** The log-odds at which a sentence blocks. */
  thresholds: Record<Setting, number>;
}

let shipped: Model | undefined;
let others: Network[] | undefined;

export function shippedModel(): Model {
  shipped ??= {
    network: new Network(unpackWeights(WEIGHTS[0]!)),
    secondOpinions: () => (others ??= WEIGHTS.slice(1).map((packed) => new Network(unpackWeights(packed)))),
    thresholds: THRESHOLDS,
  };
  return shipped;
}
