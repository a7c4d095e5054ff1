import {
  type HallucinationDetector,
  type HallucinationInput,
  type HallucinationResult,
  sentences,
} from '@ojas/core';
import { isAbstention } from './abstention.js';
import { statementsOf } from './claims/claim-features.js';
import { noOpinion, parseHallucinationInput } from './hallucination-input.js';

/** Clears an answer that is blank or only declines ("I don't know"). Of any other it has no opinion. */
export class AbstentionDetector implements HallucinationDetector {
  readonly name = 'abstention';

  async detect(input: HallucinationInput): Promise<HallucinationResult> {
    const { answer } = parseHallucinationInput(input);
    const declines = answer.trim() === '' || sentences(answer).some(({ text }) => isAbstention(text));
    return declines && statementsOf(answer).length === 0
      ? { risk: 0, confidence: 1, claims: [] }
      : noOpinion();
  }
}
