import type { Severity } from '@ojas/core';
import type { RunFormat, RunUsage } from '@ojas/traces';

export interface RunFinding {
  rule: string;
  severity: Severity;
  /** An index into the run's messages. */
  step: number;
  message: string;
  category: 'injection' | 'unchecked' | 'loop' | 'error' | 'budget' | 'other';
  agent: string;
}

/** One entry of `runs` in `ojas check --json`. Programs read it, so fields are only ever added. */
export interface RunReport {
  id: string;
  file: string;
  line?: number;
  format: RunFormat;
  messages: number;
  toolCalls: number;
  toolErrors: number;
  health: { score: number | null; reasons: string[] };
  usage: RunUsage;
  /** `usd` is `null` unless every model in the run has a price. */
  cost: { usd: number | null; wastedCalls: number; wastedTokens: number };
  findings: RunFinding[];
  /** Where an enforcing Ojas would have ended the run. */
  stop: { rule: string; step: number } | null;
  origin: { agent: string; step: number } | null;
}
