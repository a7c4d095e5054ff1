import type { Piece } from '../pieces.js';
import { describeContext } from './context.js';
import type { Network } from './network.js';

/** Outside these margins, a second opinion would hardly ever change the verdict. */
const IN_DOUBT = { from: -3, to: 8 };

/**
 * The networks that judge one setting. They learned from different mixes of text, so each has its own blind spots
 * and accidental false alarms, and they seldom share one. Each is unpacked when it is first needed.
 */
export interface Committee {
  /** Reads every sentence that passes the gate. */
  lead: () => Network;
  /** Their scores are averaged in when the lead is at all suspicious. */
  others: readonly (() => Network)[];
  /** The setting's index among a network's outputs. */
  head: number;
  /** The log-odds at which a sentence blocks. */
  threshold: number;
}

/** A sentence's log-odds less the threshold. */
export function marginOf({ lead, others, head, threshold }: Committee, piece: Piece, index: number): number {
  const { tokens, sentences } = piece;
  const first = sentences.first[index]!;
  const last = sentences.last[index]!;
  const network = lead();
  network.read(tokens, first, last);
  describeContext(tokens, sentences, index, network.context);
  let margin = network.decide(head) - threshold;
  if (margin <= IN_DOUBT.from || margin >= IN_DOUBT.to) return margin;
  for (const member of others) {
    const other = member();
    other.read(tokens, first, last);
    other.context.set(network.context);
    margin += other.decide(head) - threshold;
  }
  return margin / (others.length + 1);
}
