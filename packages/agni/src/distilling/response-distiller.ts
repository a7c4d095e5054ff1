import { defaultTokenEstimator, parseInput, parseSettings, type TokenEstimator } from '@ojas/core';
import * as z from 'zod';
import { DISTIL_INTENSITIES, type DistilIntensity, dropGreeting, dropSignOff, tighten } from './rewrites.js';
import { splitLines } from './split-lines.js';

const intensitySchema = z.enum(DISTIL_INTENSITIES);
const policySchema = z.strictObject({ intensity: intensitySchema.default('standard') });
export type ResponseDistillerPolicy = z.input<typeof policySchema>;

const overrideSchema = z.strictObject({ intensity: intensitySchema.optional() });
const textSchema = z.string();

export interface ResponseDistillerOptions {
  tokenEstimator?: TokenEstimator;
}

export interface DistilledResponse {
  text: string;
  charsRemoved: number;
  tokensRemoved: number;
}

function distilText(original: string, intensity: DistilIntensity): string {
  const lines = splitLines(original);
  const first = lines.findIndex(({ text }) => text.trim() !== '');
  const last = lines.findLastIndex(({ text }) => text.trim() !== '');
  const kept: string[] = [];
  // A blank line waits here until something follows it, so runs of them shrink to one and none is left at the end.
  let gap = '';
  lines.forEach(({ text, isProse }, index) => {
    let line = text;
    if (isProse) {
      const body = text.trimEnd();
      const greeted = index === first ? dropGreeting(body) : body;
      const signed = index === last ? dropSignOff(greeted) : greeted;
      if (signed === '') {
        if (body === '' && kept.length > 0) gap = text;
        return;
      }
      line = tighten(signed, intensity) + text.slice(body.length);
    }
    kept.push(gap, line);
    gap = '';
  });
  // A reply that is all courtesy is still a reply.
  return kept.length > 0 ? kept.join('') : original;
}

/** Shortens an English reply by rule, without touching code, numbers, URLs, quotations or negations. */
export class ResponseDistiller {
  readonly #intensity: DistilIntensity;
  readonly #estimator: TokenEstimator;

  constructor(policy?: ResponseDistillerPolicy, options: ResponseDistillerOptions = {}) {
    this.#intensity = parseSettings('ResponseDistiller', policySchema, policy).intensity;
    this.#estimator = options.tokenEstimator ?? defaultTokenEstimator;
  }

  distil(response: string, override: ResponseDistillerPolicy = {}): DistilledResponse {
    parseInput('The response', textSchema, response);
    const { intensity = this.#intensity } = parseInput('Distilling', overrideSchema, override);
    const text = distilText(response, intensity);
    return {
      text,
      charsRemoved: response.length - text.length,
      tokensRemoved: text === response ? 0 : this.#estimator(response) - this.#estimator(text),
    };
  }
}
