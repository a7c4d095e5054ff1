import { errorMessage, OjasError, type TokenEstimator } from '@ojas/core';

/** An estimator whose bad answers throw: NaN or a negative count would slip past any budget. */
export function checkedEstimator(estimator: TokenEstimator): TokenEstimator {
  return (text) => {
    const tokens = estimator(text);
    if (Number.isFinite(tokens) && tokens >= 0) return tokens;
    throw new OjasError(
      'INVALID_INPUT',
      `tokenEstimator must return a finite number of at least 0 (got ${tokens}).`,
    );
  };
}

/** Runs a count, and names the item or message at fault if it fails. */
export function countFor(subject: () => string, count: () => number): number {
  try {
    return count();
  } catch (cause) {
    throw new OjasError('INVALID_INPUT', `${subject()} could not be counted: ${errorMessage(cause)}`, {
      cause,
    });
  }
}

export function budgetTooSmall(what: string, minimumTokens: number, tokenBudget: number): OjasError {
  return new OjasError(
    'BUDGET_TOO_SMALL',
    `${what} need ${minimumTokens} tokens, but the budget is ${tokenBudget}. Raise tokenBudget, or shorten them.`,
    { details: { minimumTokens, tokenBudget } },
  );
}
