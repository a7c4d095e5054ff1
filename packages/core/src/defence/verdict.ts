import type { Severity } from './severity.js';

/** Where text came from. A request that is fine from a user is an injection inside a document. */
export const CHANNELS = ['document', 'tool_result', 'user', 'memory'] as const;
export type Channel = (typeof CHANNELS)[number];

/** UTF-16 offsets into the caller's original text; `end` is exclusive. */
export interface Span {
  start: number;
  end: number;
}

export interface Finding {
  rule: string;
  threatType: string;
  severity: Severity;
  /** Plain English. It never quotes the text, so it is safe to show to a model. */
  message: string;
  span?: Span;
  /** The field of a tool definition that `span` points into, such as `inputSchema.properties.path.description`. */
  path?: string;
  /** Weak evidence, which a classifier plug-in may clear. */
  ambiguous?: boolean;
}

export interface Verdict {
  action: 'allow' | 'flag' | 'block';
  /** 0 to 1. It ranks texts, and is not a probability on your workload. */
  riskScore: number;
  /** False if any part went unchecked. Such a verdict is never clean, and never counts as a detection. */
  complete: boolean;
  findings: Finding[];
}
