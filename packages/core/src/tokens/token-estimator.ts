import { weighText } from './pair-model.js';
import { HAN_TIERS_BASE64, TOKEN_WEIGHTS_BASE64 } from './weights.generated.js';

export type TokenEstimator = (text: string) => number;

const MODEL = {
  weights: Buffer.from(TOKEN_WEIGHTS_BASE64, 'base64'),
  hanTiers: Buffer.from(HAN_TIERS_BASE64, 'base64'),
};

/** Four characters a token: fair for English prose, and far too low for Chinese or UUIDs. */
export const charBasedTokenEstimator: TokenEstimator = (text) => Math.ceil(text.length / 4);

/** Estimates o200k_base in one pass. Adding to the end of a text never lowers its count. */
export const defaultTokenEstimator: TokenEstimator = (text) =>
  text === '' ? 0 : Math.max(1, Math.round(weighText(text, MODEL)));
