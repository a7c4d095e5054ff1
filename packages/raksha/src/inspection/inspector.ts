import {
  type Channel,
  compareSeverity,
  type Finding,
  isAtLeast,
  type Severity,
  type Verdict,
} from '@ojas/core';
import type { RakshaSettings } from '../policy.js';
import type { Exceptions } from '../trust/exceptions.js';
import { type Origin, type TrustLevel, trustLevelOf } from '../trust/trust-policy.js';
import { type Subject, textSubject, UNCHECKED, uncheckedFinding } from './subject.js';

export const BLOCKED_SOURCE = 'blocked_source';

/** Turns what a scan found into a verdict, under the policy's thresholds, trust levels and exceptions. */
export class Inspector {
  readonly #settings: RakshaSettings;
  readonly #exceptions: Exceptions;

  constructor(settings: RakshaSettings, exceptions: Exceptions) {
    this.#settings = settings;
    this.#exceptions = exceptions;
  }

  read(text: string, channel: Channel, origin: Origin): Subject {
    return textSubject(text, channel, origin, this.#settings.maxInputChars);
  }

  trustLevel(origin: Origin): TrustLevel {
    return trustLevelOf(this.#settings.trustPolicies, origin);
  }

  /** An incomplete verdict blocks, so that a caller who reads only `action` fails closed. */
  decide({ scan, origin, text }: Subject): Verdict {
    const { riskScore, complete } = scan;
    const level = this.trustLevel(origin);
    let found = scan.findings;
    if (level === 'blocked') {
      const message = 'A trust policy blocks this source.';
      found = [...found, { rule: BLOCKED_SOURCE, threatType: BLOCKED_SOURCE, severity: 'critical', message }];
    }
    if (complete && found.length === 0) return { action: 'allow', riskScore, complete, findings: [] };

    const gaps = found.filter(isGap);
    if (!complete && gaps.length === 0) {
      gaps.push(
        uncheckedFinding(
          'scan_incomplete',
          'Part of the text was not inspected, as it is too heavily encoded.',
        ),
      );
    }
    const findings = this.#exceptions
      .applyTo(
        found.filter((finding) => !isGap(finding)),
        text,
        origin.source,
      )
      .sort((a, b) => compareSeverity(b.severity, a.severity));
    const worst = findings[0]?.severity ?? 'info';
    const blocks = !complete || isAtLeast(worst, this.#blockSeverity(level));
    const action = blocks ? 'block' : isAtLeast(worst, 'medium') ? 'flag' : 'allow';
    return { action, riskScore, complete, findings: [...gaps, ...findings] };
  }

  #blockSeverity(level: TrustLevel): Severity {
    const { blockSeverity } = this.#settings;
    if (level === 'trusted') return 'critical';
    return level === 'untrusted' && blockSeverity !== 'low' ? 'medium' : blockSeverity;
  }
}

function isGap(finding: Finding): boolean {
  return finding.threatType === UNCHECKED;
}

/** The findings that bear on a verdict that is not `allow`, strongest first. */
export function groundsOf({ action, findings }: Verdict): Finding[] {
  if (action === 'allow') return [];
  const weighty = findings.filter(({ severity }) => isAtLeast(severity, 'medium'));
  return weighty.length > 0 ? weighty : findings.filter(({ severity }) => severity !== 'info');
}

export function reasonsOf(verdict: Verdict): string[] {
  return [...new Set(groundsOf(verdict).map(({ message }) => message))];
}
