import type { EventDraft, ModuleContext } from '@ojas/core';
import { type Alert, type AlertType, UNLIMITED_ALERT_TYPES } from './alert.js';
import type { AlertSettings } from './alert-policy.js';

const MINUTE_MS = 60_000;

interface Minute {
  startMs: number;
  published: number;
  suppressed: number;
  /** Suppressed, and not yet counted in an `alerts_suppressed` event. */
  unreported: number;
}

function isExempt(alert: Alert): boolean {
  if (alert.eventType === 'loop_detected') return alert.details.action === 'stop';
  return (UNLIMITED_ALERT_TYPES as readonly string[]).includes(alert.eventType);
}

/** Appends alerts under a limit for each type. It holds back only reports, never a decision. */
export class AlertPublisher {
  readonly #context: ModuleContext;
  readonly #limits: { default: number } & Partial<Record<AlertType, number>>;
  readonly #minutes = new Map<AlertType, Minute>();

  constructor(limits: AlertSettings['maxPerMinute'], context: ModuleContext) {
    this.#limits = limits;
    this.#context = context;
  }

  publish(alert: Alert): void {
    if (isExempt(alert) || this.#admit(alert.eventType)) {
      this.#context.log.append({ ...alert, detectedBy: 'pulse' } as EventDraft);
    }
  }

  /** Reports what was held back in the minutes that have ended. */
  closeMinutes(): void {
    if (this.#minutes.size === 0) return;
    const nowMs = this.#context.clock();
    for (const [type, minute] of this.#minutes) {
      // A clock that ran backwards ends the minute too, or alerts could stay muted for as long as it jumped.
      if (nowMs >= minute.startMs && nowMs < minute.startMs + MINUTE_MS) continue;
      this.#minutes.delete(type);
      this.#report(type, minute);
    }
  }

  #admit(type: AlertType): boolean {
    this.closeMinutes();
    const minute = this.#minutes.get(type) ?? {
      startMs: this.#context.clock(),
      published: 0,
      suppressed: 0,
      unreported: 0,
    };
    this.#minutes.set(type, minute);
    if (minute.published < (this.#limits[type] ?? this.#limits.default)) {
      minute.published++;
      return true;
    }
    minute.unreported++;
    // The first loss is told at once, in case the process ends before the minute does.
    if (++minute.suppressed === 1) this.#report(type, minute);
    return false;
  }

  #report(suppressedType: AlertType, minute: Minute): void {
    const count = minute.unreported;
    if (count === 0) return;
    minute.unreported = 0;
    this.publish({
      eventType: 'alerts_suppressed',
      agentId: this.#context.agentId,
      severity: 'low',
      details: {
        suppressedType,
        count,
        message: `The rate limit held back ${count} more "${suppressedType}".`,
      },
      recommendedAction: `Raise alerts.maxPerMinute.${suppressedType} to see them all.`,
    });
  }
}
