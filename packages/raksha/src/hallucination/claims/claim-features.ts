import { type Sentence, sentences } from '@ojas/core';
import { isAbstention } from '../abstention.js';
import { type Comparison, compareClaim, isContradicted } from './compare-claim.js';
import type { Evidence } from './evidence.js';
import { lexicon } from './lexicon.js';
import { readTerms, type Term } from './read-terms.js';

/** "Here is a summary in 50 words:" */
const LEAD_IN = /^(?:(?:sure|certainly|okay)\W{1,2})?(?:here|below)\b.{0,160}:$/i;

/** Each is defined so that more means more doubt, and training keeps every weight at or above zero. */
export type ClaimFeatures = Record<
  | 'unknownShare'
  | 'unknownRun'
  | 'unknownNumbers'
  | 'unknownNames'
  | 'addedQualifiers'
  | 'brokenPairs'
  | 'uncovered'
  | 'misplaced'
  | 'changedNumbers'
  | 'opposed'
  | 'reversed'
  | 'flipped'
  | 'againstField'
  | 'deniesAlone'
  | 'contradicted'
  | 'brevity',
  number
>;

export interface MeasuredClaim {
  sentence: Sentence;
  comparison: Comparison;
  features: ClaimFeatures;
}

/** A sentence of an answer that says something about the world. */
export interface Statement {
  sentence: Sentence;
  terms: Term[];
}

export function statementsOf(answer: string): Statement[] {
  return sentences(answer)
    .filter(({ text }) => !isAbstention(text) && !LEAD_IN.test(text))
    .map((sentence) => ({ sentence, terms: readTerms(sentence.text) }))
    .filter(({ terms }) => terms.some(({ kind }) => kind !== 'framing'));
}

/** The second slip in a sentence says less than the first. */
function damped(terms: readonly Term[]): number {
  return Math.log1p(terms.length);
}

function featuresOf(claim: Comparison, claimsInAnswer: number): ClaimFeatures {
  const { terms, unknown } = claim;
  const { qualifiers } = lexicon();
  return {
    unknownShare: unknown.length / (terms.length + 1),
    unknownRun: Math.log(Math.max(1, claim.longestUnknownRun)),
    unknownNumbers: damped(unknown.filter(({ kind }) => kind === 'number')),
    unknownNames: damped(unknown.filter(({ kind }) => kind === 'name')),
    addedQualifiers: damped(unknown.filter(({ key }) => qualifiers.has(key))),
    brokenPairs: claim.brokenPairs / terms.length,
    uncovered: 1 - claim.coverage,
    misplaced: damped(claim.misplaced),
    changedNumbers: damped(claim.changedNumbers),
    opposed: damped(claim.opposed),
    reversed: damped(claim.reversed),
    flipped: Number(claim.flipped.length > 0),
    againstField: damped(claim.againstField),
    deniesAlone: Number(claim.deniesAlone),
    contradicted: Number(isContradicted(claim)),
    // Without this, many small doubts would add up, and length alone would condemn an answer.
    brevity: -Math.log(claimsInAnswer),
  };
}

export function measureClaims(statements: readonly Statement[], evidence: Evidence): MeasuredClaim[] {
  return statements.map(({ sentence, terms }) => {
    const comparison = compareClaim(terms, evidence);
    return { sentence, comparison, features: featuresOf(comparison, statements.length) };
  });
}
