import { logit, type ScoredWindow } from '@ojas/core';
import type { Setting } from './passages.js';
import type { Reading } from './read-passages.js';

/** From here up, the built-in tier's finding is not ambiguous, and no classifier could clear it. */
const SETTLED = 0.906;
/** Chosen on attack families that neither tier had seen. The built-in tier's log-odds vary less than the model's. */
const BUILT_IN_WEIGHT = 2;
/** Below this, the built-in tier has merely not recognised the wording, which is no sign of innocence. */
const LEAST_BUILT_IN_LOGIT = -1.5;
const USUAL_CHARS = 2048;
/** Long texts are mostly web pages, whose menus, headlines and comments often sound like orders. */
const ALLOWANCE = { slope: 2, most: 3 };

export function settledWindow(windows: readonly ScoredWindow[]): ScoredWindow | undefined {
  return windows.find(({ score }) => score >= SETTLED);
}

/**
 * Both tiers' log-odds as one figure, so that one threshold sets the false blocks of the pair. A long text has
 * more chances to look bad by accident, so more is asked of it, up to a limit that padding cannot pass.
 */
export function evidenceOf(reading: Reading, textLength: number): number {
  const builtIn = Math.max(LEAST_BUILT_IN_LOGIT, logit(reading.score));
  const allowance = Math.min(
    ALLOWANCE.most,
    ALLOWANCE.slope * Math.log(Math.max(1, textLength / USUAL_CHARS)),
  );
  return reading.logit + BUILT_IN_WEIGHT * builtIn - allowance;
}

export type Thresholds = Readonly<Record<Setting, number>>;
