import {
  BoundedMap,
  type FailureCause,
  type HealthEvent,
  type KnownHealthEvent,
  type Reducer,
  type RepairActionType,
  type RepairFinishedDetails,
  type RepairProtocol,
  type RepairStep,
} from '@ojas/core';
import type { ChikitsaSettings } from '../policy.js';

/** A repair for which at least one intent to apply, or an outcome, was logged. */
export interface RepairRecord {
  protocolId: string;
  agentId: string;
  cause: FailureCause;
  /** The newest event about it. */
  seq: number;
  steps: { action: RepairActionType; step: RepairStep }[];
  outcome?: Pick<RepairFinishedDetails, 'status' | 'message' | 'escalated'>;
}

export interface CauseRecord {
  /** Repairs that acted and then ran their course. One that a crash cut short is not among them. */
  completed: number;
  outcomes: Partial<Record<RepairActionType, { worked: number; failed: number }>>;
}

export interface RepairTotals {
  verified: number;
  /** Repairs that acted, and ended neither verified nor merely unchecked. */
  unsuccessful: number;
  /** Changes that failed or did not verify, and those of them that were undone. */
  badChanges: number;
  undone: number;
}

interface Snapshot {
  protocols: [string, { protocol: RepairProtocol; seq: number }][];
  repairs: [string, RepairRecord][];
  causes: [FailureCause, CauseRecord][];
  totals: RepairTotals;
  forgottenSeq: number;
}

type Limits = Pick<ChikitsaSettings, 'maxProtocols' | 'maxRepairs'>;

const emptyRecord = (): CauseRecord => ({ completed: 0, outcomes: {} });

/** Whether any executor may have been called. */
export function hasActed({ steps }: RepairRecord): boolean {
  return steps.some(({ step }, index) => step === 'applying' && steps[index + 1]?.step !== 'not_started');
}

/** What was diagnosed, what was tried and how it went, as a function of the events. */
export class RepairHistory implements Reducer<Snapshot> {
  readonly name = 'chikitsa.repairs';
  readonly #limits: Limits;
  protocols: BoundedMap<string, { protocol: RepairProtocol; seq: number }>;
  repairs: BoundedMap<string, RepairRecord>;
  causes = new Map<FailureCause, CauseRecord>();
  totals: RepairTotals = { verified: 0, unsuccessful: 0, badChanges: 0, undone: 0 };
  /** The newest event of any repair that no longer has a record. */
  forgottenSeq = 0;

  constructor(limits: Limits) {
    this.#limits = limits;
    this.protocols = new BoundedMap(limits.maxProtocols);
    this.repairs = new BoundedMap(limits.maxRepairs);
  }

  recordOf(cause: FailureCause): CauseRecord {
    return this.causes.get(cause) ?? emptyRecord();
  }

  unfinished(): RepairRecord[] {
    return [...this.repairs.values()].filter(({ outcome }) => outcome === undefined);
  }

  apply(event: KnownHealthEvent): void {
    if (event.eventType === 'repair_protocol_created') {
      // A protocol that the log had to cut is no longer one that can be run.
      if ('detailsTruncated' in event.details) return;
      this.protocols.set(event.details.id, { protocol: event.details, seq: event.seq });
    } else if (event.eventType === 'repair_step') this.#applyStep(event);
    else if (event.eventType === 'repair_finished') this.#applyFinish(event);
  }

  snapshot(): Snapshot {
    const { protocols, repairs, causes, totals, forgottenSeq } = this;
    return { protocols: [...protocols], repairs: [...repairs], causes: [...causes], totals, forgottenSeq };
  }

  restore(snapshot: Snapshot): void {
    this.protocols = new BoundedMap(this.#limits.maxProtocols, snapshot.protocols);
    this.causes = new Map(snapshot.causes);
    this.totals = snapshot.totals;
    this.forgottenSeq = snapshot.forgottenSeq;
    this.repairs = new BoundedMap(this.#limits.maxRepairs);
    for (const [, record] of snapshot.repairs) this.#remember(record);
  }

  #remember(record: RepairRecord): void {
    const [, evicted] = this.repairs.set(record.protocolId, record) ?? [];
    if (evicted) this.forgottenSeq = Math.max(this.forgottenSeq, evicted.seq);
  }

  #touch({
    agentId,
    seq,
    details,
  }: HealthEvent<'repair_step' | 'repair_finished'>): [RepairRecord, CauseRecord] {
    const { protocolId, cause } = details;
    const record = this.repairs.get(protocolId) ?? { protocolId, agentId, cause, seq, steps: [] };
    record.seq = seq;
    this.#remember(record);
    const causeRecord = this.recordOf(cause);
    this.causes.set(cause, causeRecord);
    return [record, causeRecord];
  }

  #applyStep(event: HealthEvent<'repair_step'>): void {
    const { action, step } = event.details;
    const [record, { outcomes }] = this.#touch(event);
    // Only a repair that never acted is run again, and it starts afresh.
    if (record.outcome) record.steps = [];
    record.outcome = undefined;
    record.steps.push({ action, step });

    const isBadChange = step === 'apply_failed' || step === 'not_verified';
    if (isBadChange) this.totals.badChanges++;
    if (step === 'rolled_back') this.totals.undone++;
    if (isBadChange || step === 'no_effect' || step === 'verified') {
      outcomes[action] ??= { worked: 0, failed: 0 };
      outcomes[action][step === 'verified' ? 'worked' : 'failed']++;
    }
  }

  #applyFinish(event: HealthEvent<'repair_finished'>): void {
    const { status, message, escalated, interrupted } = event.details;
    const [record, causeRecord] = this.#touch(event);
    record.outcome = { status, message, escalated };
    if (!hasActed(record)) return;
    if (!interrupted) causeRecord.completed++;
    if (status === 'verified') this.totals.verified++;
    else if (status !== 'applied') this.totals.unsuccessful++;
  }
}
