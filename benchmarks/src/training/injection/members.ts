import type { Setting } from '@ojas/raksha/training';

/** What one network of the model learns from. The first that knows a setting leads its committee. */
export interface Member {
  settings: readonly Setting[];
  steps: number;
  /** How much the composed lines count beside other samples. */
  composed: number;
  /** How much the harmless sentences that we wrote or moved count beside published text, which sets the thresholds. */
  contrived: number;
  pairingRate: number;
}

/**
 * The networks are too small to learn everything at once. The composed lines teach one more kinds of attack, but
 * blur the published kinds, so documents are also read by a network that never saw them.
 */
export const MEMBERS: readonly Member[] = [
  { settings: ['document'], steps: 2000, composed: 0.5, contrived: 0.3, pairingRate: 0.12 },
  { settings: ['document'], steps: 2000, composed: 0, contrived: 1, pairingRate: 0.3 },
  { settings: ['document'], steps: 2000, composed: 1.5, contrived: 0.3, pairingRate: 0.08 },
  { settings: ['user', 'memory'], steps: 1200, composed: 2, contrived: 0.5, pairingRate: 0.12 },
  { settings: ['user', 'memory'], steps: 1200, composed: 0.7, contrived: 0.5, pairingRate: 0.2 },
  // Tools have few examples, which longer training learns by heart.
  { settings: ['tool'], steps: 400, composed: 2, contrived: 0.5, pairingRate: 0.3 },
  { settings: ['tool'], steps: 500, composed: 1, contrived: 0.3, pairingRate: 0.5 },
];
