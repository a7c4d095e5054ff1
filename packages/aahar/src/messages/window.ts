import { sum } from '@ojas/core';
import { hasThinking } from './message.js';
import type { ResultCutter } from './result-cutter.js';
import { type Recount, type Turn, userPartOf } from './turns.js';

/** Room for a marker and a line or two. */
export const MIN_RESULT_TOKENS = 48;

export interface WindowRules {
  tokenBudget: number;
  /** What a large tool result is cut to. */
  allowance: number;
  compactTo: number;
  cutter: ResultCutter;
  recount: Recount;
}

export function tokensIn(turns: readonly Turn[]): number {
  return sum(turns.map(({ entries }) => sum(entries.map(({ tokens }) => tokens))));
}

function isUnchanged(one: Turn, other: Turn | undefined): boolean {
  return one.entries.every(
    ({ index, tokens }, at) => other?.entries[at]?.index === index && other.entries[at].tokens === tokens,
  );
}

/** Cuts the results of the steps harder and harder until all fits, or gives up. */
function squeeze(
  turns: readonly Turn[],
  { tokenBudget, allowance, cutter }: WindowRules,
): Turn[] | undefined {
  if (tokensIn(turns) <= tokenBudget) return [...turns];
  for (let tried = allowance; ; tried = Math.max(MIN_RESULT_TOKENS, Math.floor(tried / 2))) {
    const squeezed = turns.map((turn) => cutter.cut(turn, tried, false));
    if (tokensIn(squeezed) <= tokenBudget) return squeezed;
    if (tried <= MIN_RESULT_TOKENS) return undefined;
  }
}

/** Drops the oldest turns, leaving free room so that the next requests can simply grow. */
function compact(turns: readonly Turn[], rules: WindowRules): Turn[] {
  const { tokenBudget, compactTo } = rules;
  const requestAt = turns.findLastIndex(({ kind }) => kind === 'user');
  const newestAt = turns.findLastIndex(({ kind }) => kind !== 'system');
  // With no user message at all, the newest turn is the request.
  const isRequired = ({ kind }: Turn, at: number): boolean =>
    kind === 'system' || at === (requestAt < 0 ? newestAt : requestAt);
  // Anthropic refuses a tool loop that has lost the thinking block that it began with.
  const opensThinking = (turn: Turn, at: number): boolean =>
    at === requestAt + 1 && turn.entries.some(({ message }) => hasThinking(message));
  const isEssential = (turn: Turn, at: number): boolean =>
    isRequired(turn, at) || at === newestAt || opensThinking(turn, at);

  const essentials = turns.filter(isEssential);
  // What the user wrote beside the newest results outlives them.
  const leastOf = (turn: Turn, at: number): Turn[] => {
    if (isRequired(turn, at)) return [turn];
    return at === newestAt ? turn.entries.flatMap((entry) => userPartOf(entry, rules.recount)) : [];
  };
  if (tokensIn(essentials) > tokenBudget) return squeeze(essentials, rules) ?? turns.flatMap(leastOf);

  // The first user message usually sets the task. The step before the request keeps the roles alternating.
  const taskAt = turns.findIndex(({ kind }) => kind === 'user');
  const bridgeAt = turns.findLastIndex(({ kind }, at) => kind === 'step' && at < requestAt && at > taskAt);
  const opening = turns.filter((_, at) => at < requestAt && (at === taskAt || at === bridgeAt));
  const keepsTask = tokensIn(opening) <= (tokenBudget - tokensIn(essentials)) / 2;
  const kept = new Set(keepsTask ? [...essentials, ...opening] : essentials);

  let room = compactTo * (tokenBudget - tokensIn([...kept]));
  let start = turns.length;
  for (; start > 0; start--) {
    const turn = turns[start - 1] as Turn;
    room -= kept.has(turn) ? 0 : tokensIn([turn]);
    if (room < 0) break;
  }
  // After the task comes a step, and without it the conversation must open with the user.
  const resumesWith = keepsTask ? 'step' : 'user';
  while (start < requestAt && turns[start]?.kind !== resumesWith) start++;
  return turns.filter((turn, at) => at >= start || kept.has(turn));
}

/**
 * Replays the conversation request by request, as if each had been trimmed in its day. What is kept
 * depends only on what came before, and a longer conversation repeats the choices made for a shorter one:
 * that keeps the prefix stable, with no state. The result is over budget only if the required turns are.
 */
export function slideWindow(
  turns: readonly Turn[],
  rules: WindowRules,
): { kept: Turn[]; compacted: boolean } {
  const { tokenBudget, allowance, cutter } = rules;
  const alreadyCut = new WeakSet<Turn>();
  const cutOnce = (turn: Turn): Turn => {
    const cut = alreadyCut.has(turn) ? turn : cutter.cut(turn, allowance, true);
    alreadyCut.add(cut);
    return cut;
  };

  // System messages always stay, so no replay can help, and each of its requests would compact in vain.
  if (tokensIn(turns.filter(({ kind }) => kind === 'system')) > tokenBudget) {
    return { kept: compact(turns, rules), compacted: true };
  }

  let kept: Turn[] = [];
  let tokens = 0;
  let sent = 0;
  let compacted = false;
  turns.forEach((turn, at) => {
    kept.push(turn);
    tokens += tokensIn([turn]);
    if (at < turns.length - 1 && turns[at + 1]?.kind !== 'step') return;

    compacted = false;
    if (tokens > tokenBudget) {
      const previous = kept.slice(0, sent);
      // Cutting only what was not yet sent costs no cache hit, so that comes first.
      kept = [...previous, ...kept.slice(sent).map(cutOnce)];
      if (tokensIn(kept) > tokenBudget) {
        kept = compact(kept.map(cutOnce), rules);
        for (const survivor of kept) alreadyCut.add(survivor);
      }
      tokens = tokensIn(kept);
      compacted = !previous.every((earlier, place) => isUnchanged(earlier, kept[place]));
    }
    sent = kept.length;
  });
  return { kept, compacted };
}
