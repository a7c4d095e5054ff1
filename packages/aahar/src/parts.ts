import type { ModuleContext, TokenEstimator } from '@ojas/core';
import type { Originals } from './originals/originals.js';
import type { Settings } from './policy.js';

/** What every call of one context filter shares. */
export interface AaharParts {
  settings: Settings;
  context: ModuleContext;
  count: TokenEstimator;
  originals: Originals;
}
