export { Aahar, type AaharOptions } from './aahar.js';
export type { OriginalRange } from './cutting/cut.js';
export type { AaharDimensions } from './health/assess.js';
export type { CutResult, OmittedMessage, TrimmedMessages, TrimOptions } from './messages/trim-messages.js';
export { type AaharPolicy, aaharPolicySchema } from './policy.js';
export type { Screen } from './selection/load-lazy.js';
export type {
  CutItem,
  FilterOptions,
  ItemScore,
  MaterialiseOptions,
  Selection,
} from './selection/selection.js';
