import {
  type EventDraft,
  type EventLog,
  type FailureCause,
  type HealthEvent,
  type HealthEventType,
  redactedExcerpt,
  type Redactor,
  type RepairActionType,
  type RepairFinishedDetails,
  type RepairStep,
  type Severity,
} from '@ojas/core';

const NOTE_CHARS = 400;

export interface RepairSubject {
  protocolId: string;
  agentId: string;
  cause: FailureCause;
  /** The event that the first entry follows from. */
  seq: number;
}

export type RepairOutcome = Pick<RepairFinishedDetails, 'status' | 'message' | 'interrupted'>;

/** Writes one repair's events, each caused by the one before. */
export class Journal {
  readonly redact: Redactor;
  readonly #log: EventLog;
  readonly #telemetrySinks: readonly string[];
  readonly #agentId: string;
  readonly #about: Pick<RepairSubject, 'protocolId' | 'cause'>;
  #lastSeq: number;

  constructor(
    log: EventLog,
    telemetrySinks: readonly string[],
    { protocolId, agentId, cause, seq }: RepairSubject,
  ) {
    this.redact = log.redact;
    this.#log = log;
    this.#telemetrySinks = telemetrySinks;
    this.#agentId = agentId;
    this.#about = { protocolId, cause };
    this.#lastSeq = seq;
  }

  step(action: RepairActionType, step: RepairStep, note?: string): HealthEvent<'repair_step'> {
    const details = {
      ...this.#about,
      action,
      step,
      note: note && redactedExcerpt(note, NOTE_CHARS, this.redact),
    };
    return this.#append('repair_step', 'info', details);
  }

  /** Logs what is about to be done and waits for the sinks. Returns why it is not on record, if it is not. */
  async intend(action: RepairActionType, step: 'applying' | 'rolling_back'): Promise<string | undefined> {
    const before = this.#log.stats.sinks;
    const { details } = this.step(action, step);
    if (details.protocolId !== this.#about.protocolId) return "the log redacts the protocol's id";
    // A sink writes in order, so the intent is saved once all that it has been handed so far is written.
    const handed = this.#log.stats.sinks.map(({ written, pending }) => written + pending);
    const { sinks } = await this.#log.flush();
    const failed = before.find(({ name, written, pending, dropped }, index) => {
      if (this.#telemetrySinks.includes(name)) return false;
      const target = handed[index] ?? 0;
      const after = sinks[index];
      const wasQueued = target > written + pending;
      return !(wasQueued && after && after.written >= target && after.dropped === dropped);
    });
    return failed && `"${failed.name}" did not save the intent, and is not listed in telemetrySinks`;
  }

  async escalate(message: string): Promise<void> {
    this.#append('human_escalation_required', 'high', { ...this.#about, message });
    await this.#log.flush();
  }

  async finish(outcome: RepairOutcome, escalated: boolean): Promise<void> {
    const isRepaired = outcome.status === 'verified' || outcome.status === 'applied';
    this.#append('repair_finished', isRepaired ? 'info' : 'medium', {
      ...this.#about,
      ...outcome,
      escalated,
    });
    await this.#log.flush();
  }

  #append<Type extends HealthEventType>(
    eventType: Type,
    severity: Severity,
    details: EventDraft<Type>['details'],
  ): HealthEvent<Type> {
    const draft = { eventType, detectedBy: 'chikitsa', agentId: this.#agentId, severity, details };
    const event = this.#log.append({ ...draft, causes: [this.#lastSeq] });
    this.#lastSeq = event.seq;
    return event;
  }
}
