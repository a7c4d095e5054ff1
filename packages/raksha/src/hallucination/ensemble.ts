import {
  type Claim,
  errorMessage,
  type HallucinationDetector,
  type HallucinationInput,
  type HallucinationResult,
  numberIn,
  parseInput,
  settleWithin,
  sum,
} from '@ojas/core';
import * as z from 'zod';
import { loggable } from '../redaction/loggable.js';
import { noOpinion } from './hallucination-input.js';

const DEFAULT_TIMEOUT_MS = 30_000;

const share = numberIn(0, 1);
const resultSchema = z.lazy(() =>
  z.object({
    risk: share,
    confidence: share,
    claims: z.array(
      z.object({
        text: z.string(),
        span: z.object({ start: z.number(), end: z.number() }),
        status: z.enum(['supported', 'unsupported', 'contradicted']),
        risk: share,
        reasons: z.array(z.string()),
      }),
    ),
  }),
);

export interface HallucinationReport extends HallucinationResult {
  /** False if a detector failed or was late. The result then rests on the others. */
  complete: boolean;
  /** What each detector said. One that failed has an `error`, and no confidence. */
  detectors: { name: string; risk: number; confidence: number; error?: string }[];
}

interface Vote extends HallucinationResult {
  name: string;
  say: number;
  error?: string;
}

async function vote(detector: HallucinationDetector, input: HallucinationInput): Promise<Vote> {
  const { name, weight = 1, timeoutMs = DEFAULT_TIMEOUT_MS } = detector;
  const outcome = await settleWithin(timeoutMs, async (signal) =>
    parseInput('Its result', resultSchema, await detector.detect(input, signal)),
  );
  if (outcome.status === 'fulfilled')
    return { ...outcome.value, name, say: weight * outcome.value.confidence };
  return { ...noOpinion(), name, say: 0, error: loggable(errorMessage(outcome.reason)) };
}

/** The claims of the detector with most say. Another that finds one of them contradicted has the last word on it. */
function claimsOf(heard: readonly Vote[]): Claim[] {
  const [leader, ...others] = heard.filter(({ claims }) => claims.length > 0);
  const placeOf = ({ span }: Claim): string => `${span.start}-${span.end}`;
  const contradicted = others.flatMap(({ claims }) =>
    claims.filter(({ status }) => status === 'contradicted'),
  );
  const objections = new Map(contradicted.map((claim) => [placeOf(claim), claim]));
  return (leader?.claims ?? []).map((claim) => {
    const objection = objections.get(placeOf(claim));
    if (!objection) return claim;
    const reasons = [...claim.reasons, ...objection.reasons];
    return { ...claim, status: 'contradicted', risk: Math.max(claim.risk, objection.risk), reasons };
  });
}

/** Averages the detectors' risks by weight times confidence. */
export async function runEnsemble(
  detectors: readonly HallucinationDetector[],
  input: HallucinationInput,
): Promise<HallucinationReport> {
  const votes = await Promise.all(detectors.map((detector) => vote(detector, input)));
  const heard = votes.filter(({ say }) => say > 0).sort((a, b) => b.say - a.say);
  const verdict: HallucinationResult =
    heard.length === 0
      ? noOpinion()
      : {
          risk: sum(heard.map(({ risk, say }) => risk * say)) / sum(heard.map(({ say }) => say)),
          confidence: Math.max(...heard.map(({ confidence }) => confidence)),
          claims: claimsOf(heard),
        };
  return {
    ...verdict,
    complete: votes.every(({ error }) => error === undefined),
    detectors: votes.map(({ claims: _claims, say: _say, ...summary }) => summary),
  };
}
