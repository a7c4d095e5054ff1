export type TokenEstimator = (text: string) => number;

/** Four characters a token: fair for English prose, and far too low for Chinese or UUIDs. */
export const charBasedTokenEstimator: TokenEstimator = (text) => Math.ceil(text.length / 4);

export const defaultTokenEstimator: TokenEstimator = charBasedTokenEstimator;
