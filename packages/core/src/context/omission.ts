/** Why the context filter left an item out. */
export type OmissionReason =
  | 'below_threshold'
  | 'off_topic'
  | 'stale'
  | 'duplicate'
  | 'noise'
  | 'over_budget'
  | 'load_failed'
  | 'withheld'
  | 'group_omitted';

export interface Omission {
  id: string;
  reason: OmissionReason;
  tokens: number;
  /** The id of the item that a duplicate repeats. */
  duplicateOf?: string;
  /** Why loading failed. */
  error?: string;
}
