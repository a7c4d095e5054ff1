import type { Statement, Token } from './statement.js';

/** Bounds the work on a word that a long text repeats. */
const MAX_PLACES = 8;
/** With fewer words, moving one swaps the subject: "Dogs are animals". */
const MIN_ROTATED = 4;

/** How the words that two texts share are arranged. "Ana pays Ben" has the words of "Ben pays Ana". */
export interface WordOrder {
  /** Places where the newer text jumps back in the older one, and forward over its words. */
  jumpsBack: number;
  jumpsAhead: number;
  /** Words that stand where another shared word of their kind stood. */
  swaps: number;
  /** Words that follow a different preposition. */
  rolesChanged: number;
  /** Words that have neither of their old neighbours. */
  strays: number;
  /** Names and numbers that come before one that they used to follow. */
  namesReordered: number;
}

/** For each token of the newer text its place in the older, or -1. Of several, the best-fitting is taken. */
function align(older: Statement, newer: Statement): number[] {
  const used = new Set<number>();
  let last = -1;
  return newer.tokens.map(({ root, role }, place) => {
    const fit = (at: number): number =>
      2 * Number(at === last + 1) +
      Number(older.tokens[at + 1]?.root === newer.tokens[place + 1]?.root) +
      0.5 * Number(older.tokens[at]?.role === role) -
      3 * Number(used.has(at));
    const [at = -1] = (older.places.get(root) ?? []).slice(0, MAX_PLACES).sort((a, b) => fit(b) - fit(a));
    if (at >= 0) used.add((last = at));
    return at;
  });
}

export function wordOrder(older: Statement, newer: Statement): WordOrder {
  const aligned = align(older, newer);
  const order = { jumpsBack: 0, jumpsAhead: 0, swaps: 0, rolesChanged: 0, strays: 0, namesReordered: 0 };
  let last = -1;
  let lastName = -1;
  aligned.forEach((at, place) => {
    if (at < 0) return;
    const token = newer.tokens[place] as Token;
    const { role } = older.tokens[at] as Token;
    const [before = -1, after = -1] = [aligned[place - 1], aligned[place + 1]];
    const isBeside = (other: number): boolean => other >= 0 && Math.abs(other - at) === 1;
    const tookPlaceOf = (other: number): boolean => {
      const ousted = older.tokens[other];
      return (
        other !== at &&
        ousted?.kind === token.kind &&
        ousted.role === token.role &&
        newer.places.has(ousted.root)
      );
    };

    if (at < last) order.jumpsBack++;
    else if (last >= 0 && at > last + 1) order.jumpsAhead++;
    if (role !== token.role) order.rolesChanged++;
    if (!isBeside(before) && !isBeside(after)) order.strays++;
    if ((before >= 0 && tookPlaceOf(before + 1)) || (after >= 0 && tookPlaceOf(after - 1))) order.swaps++;
    if (token.kind !== 'word') {
      if (at < lastName) order.namesReordered++;
      lastName = at;
    }
    last = at;
  });
  return order;
}

/** Whether one end of a text was moved to the other, as in "I ran on Monday" and "On Monday I ran". */
export function isRotation(older: Statement, newer: Statement): boolean {
  const spell = ({ tokens }: Statement): string =>
    tokens.map(({ role, root }) => `${role}/${root} `).join('');
  const [before, after] = [spell(older), spell(newer)];
  return (
    newer.tokens.length >= MIN_ROTATED &&
    before.length === after.length &&
    ` ${before}${before}`.includes(` ${after}`)
  );
}
