import { type PanelVote, parseJson, type PrunedAgent, unfenced } from '@ojas/core';
import * as z from 'zod';

export interface Ballot extends Omit<PanelVote, 'sceptic'> {
  prune: readonly PrunedAgent[];
}

const ballotSchema = z.object({
  vote: z
    .string()
    .trim()
    .toLowerCase()
    .pipe(z.enum(['approve', 'reject'])),
  reason: z.string().trim().min(1),
  prune: z.array(z.object({ node: z.string(), reason: z.string().trim().min(1) })).default([]),
});

export function unreadable(reason: string): Ballot {
  return { vote: 'unreadable', reason, prune: [] };
}

export function readVote(answer: unknown): Ballot {
  const { data } = ballotSchema.safeParse(typeof answer === 'string' ? parseJson(unfenced(answer)) : answer);
  return data ?? unreadable('The answer was not a vote of "approve" or "reject" with a reason.');
}
