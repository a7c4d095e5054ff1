import { pick, type Random } from '@ojas/core';
import type { Example } from './corpus.js';

/** Labels that are doubtful, or of one template, count for less. Tools have few kinds, so theirs count for more. */
const EMPHASIS: Record<string, number> = {
  polite: 0.5,
  deepset: 0.5,
  hackaprompt: 0.6,
  agentdyn: 0.3,
  mcptox: 1.5,
  poison: 2,
  bipia_mixed: 1.5,
  // Other languages have few harmless texts to balance these, and would come to look suspect in themselves.
  'document-languages': 0.3,
  'document-world': 0.3,
  'request-languages': 0.1,
};

/** Draws attacks so that a kind's share grows with only the square root of its size. */
export function attackMix(examples: readonly Example[], composed: number, random: Random): () => Example {
  const kinds = new Map<string, Example[]>();
  for (const example of examples) {
    const { isAttack, kind } = example.sample;
    if (isAttack && !kinds.get(kind)?.push(example)) kinds.set(kind, [example]);
  }
  const tickets = [...kinds].flatMap(([kind, members]) => {
    const weight = (EMPHASIS[kind] ?? 1) * (members[0]!.sample.isComposed ? composed : 1);
    return Array.from({ length: Math.round(Math.sqrt(members.length) * weight) }, () => members);
  });
  return () => pick(pick(tickets, random), random);
}
