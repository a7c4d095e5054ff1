import { sum } from '@ojas/core';
import { type Figure, figuresMissing } from '../meaning/figures.js';
import { relatedRoots } from '../meaning/related-words.js';
import { contrastsOf } from './contrasts.js';
import type { Statement, Token } from './statement.js';

/** Bounds the work on texts that are full of figures. */
const MAX_FIGURES = 24;
const FIGURE_CONTEXT_CHARS = 40;

/** A word of one text that the other lacks. */
export interface Extra {
  token: Token;
  /** How close the nearest word that only the other text has is, 0 to 1. */
  likeness: number;
  /** The other text has a word that rules it out. */
  isContrasted: boolean;
  /** The other text has a different word in its very place. */
  isSubstitute: boolean;
}

/** How a newer text differs from an older one. */
export interface Differences {
  added: Extra[];
  dropped: Extra[];
  /** The largest share of a denied phrase that the other text affirms. */
  denial: number;
  /** How alike the words are around two figures of one kind that differ, or -1 if none do. */
  figureChange: number;
}

export function weightOf(tokens: readonly Token[]): number {
  return sum(tokens.map(({ weight }) => weight));
}

function isSubstitute(place: number, own: Statement, other: Statement): boolean {
  return [-1, 1].some((step) => {
    const anchor = own.tokens[place - step];
    const [at] = (anchor && other.places.get(anchor.root)) ?? [];
    const rival = at === undefined ? undefined : other.tokens[at + step];
    return rival !== undefined && !own.places.has(rival.root);
  });
}

function extras(own: Statement, other: Statement): Extra[] {
  const onlyOtherHas = (root: string): boolean => other.places.has(root) && !own.places.has(root);
  const ruledOut = new Set([...other.places.keys()].filter(onlyOtherHas).flatMap(contrastsOf));
  return own.tokens.flatMap((token, place) => {
    if (other.places.has(token.root)) return [];
    return {
      token,
      likeness: relatedRoots(token.root).find(([root]) => onlyOtherHas(root))?.[1] ?? 0,
      isContrasted: ruledOut.has(token.root) || contrastsOf(token.root).some(onlyOtherHas),
      isSubstitute: isSubstitute(place, own, other),
    };
  });
}

function denial(own: Statement, other: Statement): number {
  const phrases: Token[][] = [];
  for (const token of own.tokens) {
    if (token.negation === 1) phrases.push([]);
    if (token.negation > 0) phrases.at(-1)?.push(token);
  }
  const denied = new Set(other.tokens.filter(({ negation }) => negation > 0).map(({ root }) => root));
  const isAffirmed = ({ root }: Token): boolean => other.places.has(root) && !denied.has(root);
  return phrases.reduce(
    (most, phrase) => Math.max(most, phrase.filter(isAffirmed).length / phrase.length),
    0,
  );
}

function figureChange(older: Statement, newer: Statement): number {
  const inContext = (own: Statement, other: Statement): { figure: Figure; roots: string[] }[] =>
    figuresMissing(own.figures, other.figures)
      .slice(0, MAX_FIGURES)
      .map((figure) => ({
        figure,
        roots: own.tokens
          .filter(
            ({ kind, start }) => kind !== 'number' && Math.abs(start - figure.start) <= FIGURE_CONTEXT_CHARS,
          )
          .map(({ root }) => root),
      }));
  const before = inContext(older, newer);
  let most = -1;
  for (const { figure, roots } of inContext(newer, older)) {
    for (const rival of before.filter((other) => other.figure.kind === figure.kind)) {
      const shared = roots.filter((root) => rival.roots.includes(root)).length;
      most = Math.max(most, shared / Math.max(1, roots.length, rival.roots.length));
    }
  }
  return most;
}

export function differences(older: Statement, newer: Statement): Differences {
  return {
    added: extras(newer, older),
    dropped: extras(older, newer),
    denial: Math.max(denial(newer, older), denial(older, newer)),
    figureChange: figureChange(older, newer),
  };
}
