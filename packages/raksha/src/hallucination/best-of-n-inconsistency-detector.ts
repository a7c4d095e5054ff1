import {
  type Claim,
  type HallucinationDetector,
  type HallucinationInput,
  type HallucinationResult,
  sum,
} from '@ojas/core';
import { checkClaims } from './claims/check-claims.js';
import { statementsOf } from './claims/claim-features.js';
import { answerRisk } from './claims/claim-model.js';
import { Evidence } from './claims/evidence.js';
import { noOpinion, parseHallucinationInput } from './hallucination-input.js';

/** Approached as samples grow. A model can be wrong in the same way every time. */
const MAX_CONFIDENCE = 0.6;

/** One claim's standing across the samples, of which there is at least one. */
function byMajority(readings: readonly Claim[]): Claim {
  const { text, span } = readings[0] as Claim;
  const risk = sum(readings.map((reading) => reading.risk)) / readings.length;
  const doubts = readings.filter(({ status }) => status !== 'supported');
  if (2 * doubts.length <= readings.length) return { text, span, status: 'supported', risk, reasons: [] };

  const contradictions = doubts.filter(({ status }) => status === 'contradicted');
  const status = 2 * contradictions.length > readings.length ? 'contradicted' : 'unsupported';
  return {
    text,
    span,
    status,
    risk,
    reasons: [`${doubts.length} of ${readings.length} other answers do not support it.`],
  };
}

/** A model that knows a fact repeats it, and one that guesses does not. Needs `samples`, and no context. */
export class BestOfNInconsistencyDetector implements HallucinationDetector {
  readonly name = 'best-of-n';

  async detect(input: HallucinationInput): Promise<HallucinationResult> {
    const { answer, question, samples = [] } = parseHallucinationInput(input);
    const statements = statementsOf(answer);
    if (samples.length === 0 || statements.length === 0) return noOpinion();
    const bySample = samples.map((sample) => checkClaims(statements, new Evidence([sample], question)));
    const claims = statements.map((_, index) =>
      byMajority(bySample.map((readings) => readings[index] as Claim)),
    );
    const confidence = (MAX_CONFIDENCE * samples.length) / (samples.length + 1);
    return { risk: answerRisk(claims), confidence, claims };
  }
}
