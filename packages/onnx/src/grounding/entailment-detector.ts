import {
  type Claim,
  type EntailmentModel,
  type EntailmentScores,
  type HallucinationDetector,
  type HallucinationInput,
  type HallucinationResult,
  integerIn,
  logit,
  MAX_TIMER_MS,
  mean,
  numberIn,
  parseSettings,
  sentences,
  sigmoid,
  type Span,
} from '@ojas/core';
import * as z from 'zod';
import { bearing, OnnxEntailmentModel } from '../plug-ins/entailment.js';
import { PremiseFinder } from './premise-finder.js';

/** As much as the built-in detector has. Neither is the better on every kind of text. */
const CONFIDENCE = 0.7;
// The risk is a sigmoid of the claims' mean doubt and their worst contradiction, both as log-odds.
const CONTRADICTION_WEIGHT = 0.5;
const BIAS = 1.5;
const TEMPERATURE = 4;
const CONTRADICTED_FROM = 0.95;
const SUPPORTED_FROM = 0.02;
const SUREST = 1e-4;
/** Inference models learn from prose, and do worse than word matching on records. */
const STRUCTURED = /^\s*(?:\{\s*["']|\[\s*[[{"'])/;

const policySchema = z.strictObject({
  weight: numberIn(0, 1000).default(1),
  timeoutMs: integerIn(1, MAX_TIMER_MS).default(30_000),
});
export type EntailmentDetectorPolicy = z.input<typeof policySchema>;

function wasRead(scores: EntailmentScores): boolean {
  return bearing(scores) !== 0;
}

function riskOf(judgements: readonly EntailmentScores[]): number {
  const doubt = mean(judgements.map(({ entailment }) => -logit(entailment, SUREST))) ?? 0;
  const worst = judgements.reduce((most, { contradiction }) => Math.max(most, contradiction), 0);
  return sigmoid((BIAS + doubt + CONTRADICTION_WEIGHT * logit(worst, SUREST)) / TEMPERATURE);
}

function toClaim(answer: string, { start, end }: Span, scores: EntailmentScores): Claim {
  const claim = { text: answer.slice(start, end), span: { start, end }, risk: riskOf([scores]) };
  if (scores.contradiction >= CONTRADICTED_FROM) {
    return {
      ...claim,
      status: 'contradicted',
      reasons: ['An entailment model finds that the evidence contradicts it.'],
    };
  }
  if (scores.entailment >= SUPPORTED_FROM) return { ...claim, status: 'supported', reasons: [] };
  return {
    ...claim,
    status: 'unsupported',
    reasons: ['An entailment model finds that it does not follow from the evidence.'],
  };
}

/** Asks an entailment model whether each sentence of an answer follows from the sentences that bear on it. */
export class EntailmentDetector implements HallucinationDetector {
  readonly name = 'entailment';
  readonly weight: number;
  readonly timeoutMs: number;
  readonly #model: EntailmentModel;

  constructor(policy?: EntailmentDetectorPolicy, options: { entailment?: EntailmentModel } = {}) {
    const settings = parseSettings('EntailmentDetector', policySchema, policy);
    this.weight = settings.weight;
    this.timeoutMs = settings.timeoutMs;
    this.#model = options.entailment ?? new OnnxEntailmentModel();
  }

  async detect(
    { answer, context = [], statements = sentences(answer) }: HallucinationInput,
    signal: AbortSignal = new AbortController().signal,
  ): Promise<HallucinationResult> {
    const noOpinion = { risk: 0.5, confidence: 0, claims: [] };
    const passages = [context].flat().filter((passage) => /\S/.test(passage));
    // With part of the evidence unread, a sound claim would look unsupported.
    if (passages.length === 0 || passages.some((passage) => STRUCTURED.test(passage))) return noOpinion;

    const finder = new PremiseFinder(passages);
    const pairs = statements.map(({ start, end }) => {
      const hypothesis = answer.slice(start, end);
      return { premise: finder.premiseFor(hypothesis), hypothesis };
    });
    const judgements = await this.#model.judge(pairs, signal);
    const claims = statements.flatMap((span, at) =>
      wasRead(judgements[at]!) ? toClaim(answer, span, judgements[at]!) : [],
    );
    const read = judgements.filter(wasRead);
    return read.length === 0 ? noOpinion : { risk: riskOf(read), confidence: CONFIDENCE, claims };
  }
}
