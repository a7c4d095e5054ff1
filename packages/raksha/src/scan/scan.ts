import type { Finding, Span } from '@ojas/core';

/** A stretch of the text and the built-in model's opinion of it, from 0 to 1. */
export interface ScoredWindow extends Span {
  score: number;
}

export interface Scan {
  /** Strongest first, and bounded in number. */
  findings: Finding[];
  riskScore: number;
  /** False if a decoding budget ran out and left something unread. */
  complete: boolean;
  windows(): ScoredWindow[];
}
