import { type PrunedAgent, redactedExcerpt, settleWithin } from '@ojas/core';
import { describeProblem } from '../repair/attempt.js';
import type { RepairExecutor } from '../repair/repair-executor.js';
import { type InterventionContext, NOTE_CHARS } from './intervention-context.js';
import type { PanelPlan, Sceptic } from './intervention-plan.js';
import { type Ballot, readVote, unreadable } from './read-vote.js';

async function ask(sceptic: Sceptic, context: InterventionContext): Promise<Ballot & { sceptic: string }> {
  const { nodes, origin, drivers, payload, settings } = context;
  const settled = await settleWithin(settings.voteTimeoutMs, async (signal) =>
    readVote(await sceptic.review({ ...structuredClone({ nodes, origin, drivers }), payload, signal })),
  );
  const ballot =
    settled.status === 'fulfilled'
      ? settled.value
      : unreadable(describeProblem(settled, settings.voteTimeoutMs, context.redact));
  return { ...ballot, sceptic: sceptic.name };
}

/** The nodes that a quorum would prune, each with the first reason given. */
function prunedBy(ballots: readonly Ballot[], quorum: number, nodes: readonly string[]): PrunedAgent[] {
  return nodes.flatMap((node) => {
    const calls = ballots.flatMap(({ prune }) => prune.find((agent) => agent.node === node) ?? []);
    return calls.length >= quorum ? calls.slice(0, 1) : [];
  });
}

/** Asks each sceptic apart. It takes more than half of the whole panel, not of those who answered. */
export function panelExecutor(plan: PanelPlan, context: InterventionContext): RepairExecutor {
  const shortened = <Item extends { reason: string }>(item: Item): Item => ({
    ...item,
    reason: redactedExcerpt(item.reason, NOTE_CHARS, context.redact),
  });
  return {
    action: 'panel_review',
    async apply({ signal }) {
      const ballots = await Promise.all(plan.sceptics.map((sceptic) => ask(sceptic, context)));
      signal.throwIfAborted();
      const quorum = Math.floor(ballots.length / 2) + 1;
      const approvals = ballots.filter(({ vote }) => vote === 'approve').length;
      const approved = approvals >= quorum;
      context.report('panel_concluded', {
        approved,
        quorum,
        votes: ballots.map(({ sceptic, vote, reason }) => shortened({ sceptic, vote, reason })),
        pruned: prunedBy(ballots, quorum, context.nodes).map(shortened),
      });
      const note = `${approvals} of ${ballots.length} sceptics approved, and it takes ${quorum}`;
      if (approved) context.applied(plan.dismiss(context.drivers));
      return { changed: approved, note };
    },
  };
}
