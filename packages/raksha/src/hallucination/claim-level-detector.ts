import type { HallucinationDetector, HallucinationInput, HallucinationResult } from '@ojas/core';
import { checkClaims } from './claims/check-claims.js';
import { statementsOf } from './claims/claim-features.js';
import { answerRisk } from './claims/claim-model.js';
import { Evidence } from './claims/evidence.js';
import { noOpinion, parseHallucinationInput, passagesOf } from './hallucination-input.js';

/** Matching words cannot settle meaning, so this leaves room for a detector that can. */
const CONFIDENCE = 0.7;

/** Checks each sentence of an answer against the context: its numbers, names, negations and wording. */
export class ClaimLevelDetector implements HallucinationDetector {
  readonly name = 'claim-level';

  async detect(given: HallucinationInput): Promise<HallucinationResult> {
    const input = parseHallucinationInput(given);
    const passages = passagesOf(input);
    const statements = statementsOf(input.answer);
    if (passages.length === 0 || statements.length === 0) return noOpinion();
    const claims = checkClaims(statements, new Evidence(passages, input.question));
    return { risk: answerRisk(claims), confidence: CONFIDENCE, claims };
  }
}
