import { type Claim, sigmoid } from '@ojas/core';
import type { ClaimFeatures } from './claim-features.js';

/** A logistic model of one claim. */
export interface ClaimModel {
  bias: number;
  weights: ClaimFeatures;
}

export function claimRisk({ bias, weights }: ClaimModel, features: ClaimFeatures): number {
  let logit = bias;
  for (const name of Object.keys(weights) as (keyof ClaimFeatures)[]) logit += weights[name] * features[name];
  return sigmoid(logit);
}

/**
 * An answer is sound only if every claim is. Most answers in training run to several sentences, so the model
 * alone is too mild on a short one that is faulty throughout, whose chance of being sound is halved here.
 */
export function answerRisk(claims: readonly Pick<Claim, 'risk' | 'status'>[]): number {
  const faultyShare = claims.filter(({ status }) => status !== 'supported').length / claims.length;
  return 1 - claims.reduce((sound, { risk }) => sound * (1 - risk), 1 - faultyShare ** 2 / 2);
}
