import type { ContextItem, Verdict } from '@ojas/core';
import { BLOCKED_SOURCE, groundsOf, reasonsOf } from '../inspection/inspector.js';
import type { QuarantineCause } from '../quarantine/quarantine-state.js';

export interface ThreatAssessment {
  itemId: string;
  /** That of the strongest finding: `none` for a clean item, `unchecked` for one not read in full. */
  threatType: string;
  riskScore: number;
  quarantined: boolean;
  /** What `release` takes. Present on quarantined items. */
  quarantineId?: string;
  reasons: string[];
  verdict: Verdict;
}

/** Why an item with this verdict is withheld, if it is. */
export function causeOf(verdict: Verdict, safeMode: boolean): QuarantineCause | undefined {
  if (!verdict.complete) return 'unchecked';
  if (verdict.action !== 'block') return verdict.action === 'flag' && safeMode ? 'safe_mode' : undefined;
  return groundsOf(verdict).every(({ rule }) => rule === BLOCKED_SOURCE) ? 'source' : 'threat';
}

export function assessmentOf(
  item: ContextItem,
  verdict: Verdict,
  cause: QuarantineCause | undefined,
): ThreatAssessment {
  const reasons = reasonsOf(verdict);
  if (cause === 'safe_mode') reasons.push('Safe mode is on, so flagged content is withheld too.');
  return {
    itemId: item.id,
    threatType: groundsOf(verdict)[0]?.threatType ?? 'none',
    riskScore: verdict.riskScore,
    quarantined: cause !== undefined,
    reasons,
    verdict,
  };
}
