import { sum } from '@ojas/core';
import { type Figure, type FigureKind, figuresMissing, figuresOf } from '../meaning/figures.js';
import { mayOverrule } from '../store/catalogue.js';
import type { MemoryRecord } from '../store/memory-record.js';
import type { Concept, Query } from './query.js';
import type { Hit } from './rank.js';
import type { Term } from './search-index.js';

/** Only the first hits are reordered: the rest are too loosely related to update one another. */
const REACH = 12;
/** An update often mentions its subject only in passing, so it may match far less well than the original. */
const MIN_SCORE_SHARE = 0.3;
const MIN_SHARED_WEIGHT = 0.4;
const MIN_REWORDING_OVERLAP = 0.6;
const CHANGE =
  /\b(?:now|nowadays|these days|no longer|any ?more|instead|switched|changed|moved|rescheduled|postponed|updated|replaced|quit|stopped|correction)\b/i;

/** What a query asks for, by the first pattern that fits. */
const ASKED: readonly (readonly [RegExp, readonly FigureKind[]])[] = [
  [
    /^\W*(?:when|how long ago) (?:did|was|were)\b|^\W*(?:who|why|have|has|did|can|could|is|are|do|does)\b/,
    [],
  ],
  // A sum or an interval needs every figure, and not only the latest.
  [
    /\b(?:between|combined|across|different|compared?|(?:day|week|month|year)s (?:after|before|passed|had))\b/,
    [],
  ],
  [/\bwhat time\b/, ['clock']],
  [/^\W*when\b|\b(?:date|deadline|what day)\b/, ['date', 'clock']],
  [/\bpercent/, ['percent']],
  [/\bhow (?:many|long|often|old|far)\b/, ['number']],
  [/\b(?:budget|money|cost|price|salary|rent)s?\b/, ['money']],
  [
    /\bhow much\b|^\W*(?:what|which)(?:'s| is| are|(?: \w+){1,3} (?:do|does|have|has|is)\b)|^\W*(?!how|wh)/,
    ['money', 'percent', 'number'],
  ],
];

export interface Candidate extends Hit {
  record: MemoryRecord;
  text: string;
}

interface Reading {
  candidate: Candidate;
  terms: ReadonlySet<Term>;
  concepts: readonly Concept[];
  figures: readonly Figure[];
}

function weightOf(concepts: readonly Concept[]): number {
  return sum(concepts.map(({ weight }) => weight));
}

function isLater({ document: a }: Candidate, { document: b }: Candidate): boolean {
  return (a.timeMs - b.timeMs || a.slot - b.slot) > 0;
}

/** Whether `newer` looks like a later answer to the same question. It only orders them, so it may guess. */
function updates(newer: Reading, older: Reading, asked: readonly FigureKind[]): boolean {
  const [next, first] = [newer.candidate, older.candidate];
  const isRival =
    isLater(next, first) &&
    next.document.speaker === first.document.speaker &&
    next.document.isAboutRelative === first.document.isAboutRelative &&
    next.score >= MIN_SCORE_SHARE * first.score &&
    mayOverrule(next.record, first.record);
  if (!isRival || older.concepts.length === 0) return false;

  const shared = older.concepts.filter((concept) => newer.concepts.includes(concept));
  if (shared.length === older.concepts.length) {
    const overlap = [...newer.terms].filter((term) => older.terms.has(term)).length;
    if (
      CHANGE.test(next.text) ||
      overlap >= MIN_REWORDING_OVERLAP * Math.max(newer.terms.size, older.terms.size)
    ) {
      return true;
    }
  }
  if (weightOf(shared) < MIN_SHARED_WEIGHT * weightOf(older.concepts)) return false;
  const rivalKinds = asked.filter((kind) => older.figures.some((figure) => figure.kind === kind));
  return figuresMissing(newer.figures, older.figures).some(({ kind }) => rivalKinds.includes(kind));
}

/** Moves each likely update to just before the first memory that it updates. It adds and drops nothing. */
export function updatesFirst(candidates: readonly Candidate[], query: Query): Candidate[] {
  const asked =
    query.wantsAdvice && !query.wantsFigure
      ? []
      : (ASKED.find(([pattern]) => pattern.test(query.text))?.[1] ?? []);
  const ordered: Reading[] = [];
  for (const candidate of candidates.slice(0, REACH)) {
    const terms = new Set(candidate.document.terms);
    const concepts = query.concepts.filter(({ term }) => term && terms.has(term));
    const reading = { candidate, terms, concepts, figures: figuresOf(candidate.text) };
    const place = ordered.findIndex((other) => updates(reading, other, asked));
    ordered.splice(place < 0 ? ordered.length : place, 0, reading);
  }
  return [...ordered.map(({ candidate }) => candidate), ...candidates.slice(REACH)];
}
