import { ratio, sum } from '@ojas/core';
import { type Differences, type Extra, weightOf } from './differences.js';
import type { Statement } from './statement.js';
import { wordOrder } from './word-order.js';

const LIMITERS = new Set(['onli', 'exclus', 'sole', 'alon']);

function some(count: number): number {
  return Math.log1p(Math.min(count, 20));
}

function extraFeatures(extras: readonly Extra[], own: Statement): number[] {
  const count = (test: (extra: Extra) => boolean): number => some(extras.filter(test).length);
  const unexplained = sum(extras.map(({ token, likeness }) => token.weight * (1 - likeness)));
  return [
    some(extras.length),
    Number(extras.length === 0),
    some(unexplained),
    ratio(weightOf(extras.map(({ token }) => token)), weightOf(own.tokens)) ?? 0,
    count(({ likeness }) => likeness === 0),
    count(({ likeness }) => likeness > 0.6),
    count(({ token }) => token.kind === 'name'),
    count(({ token }) => token.kind === 'number'),
    count(({ token }) => LIMITERS.has(token.root)),
    count(({ isContrasted }) => isContrasted),
    count(({ isSubstitute }) => isSubstitute),
    count(({ isSubstitute, token }) => isSubstitute && token.kind !== 'word'),
    count(({ isSubstitute, likeness }) => isSubstitute && likeness > 0),
    Number(extras[0] !== undefined && extras[0].token === own.tokens[0]),
    Number(own.tokens.some(({ negation }) => negation > 0)),
  ];
}

/** Measures of how two texts differ. None names a word or a topic, so that they carry over to other text. */
export function pairFeatures(older: Statement, newer: Statement, found: Differences): number[] {
  const { added, dropped, denial, figureChange } = found;
  const order = Object.values(wordOrder(older, newer)) as number[];
  return [
    ...extraFeatures(added, newer),
    ...extraFeatures(dropped, older),
    ...order.map(some),
    ...order.map((count) => Number(count === 0)),
    some(newer.tokens.length - added.length),
    denial,
    Number(denial > 0),
    Number(figureChange >= 0),
    Math.max(0, figureChange),
  ];
}
