import type { MemoryRecord, RecordObserver } from '../store/memory-record.js';
import { type Cooling, coldFromMs } from './warmth.js';

/** Shorter than the time that any new or just-read memory takes to go cold, so neither spoils a plan. */
const PLAN_HALF_LIVES = 0.25;

/** Finds the memories that are due to go cold, and looks at them all only a few times in a half-life. */
export class CoolingSchedule implements RecordObserver {
  readonly #cooling: Cooling;
  /** Those due before the plan ends, soonest last. */
  #plan: { id: string; dueMs: number }[] = [];
  #plannedUntilMs = -Infinity;

  constructor(cooling: Cooling) {
    this.#cooling = cooling;
  }

  changed(_id: string, record: MemoryRecord | undefined): void {
    if (record && this.#dueMs(record) < this.#plannedUntilMs) this.reset();
  }

  reset(): void {
    this.#plannedUntilMs = -Infinity;
  }

  takeDue(records: ReadonlyMap<string, MemoryRecord>, nowMs: number): string[] {
    if (nowMs >= this.#plannedUntilMs) this.#makePlan(records, nowMs);
    const due: string[] = [];
    for (let next = this.#plan.at(-1); next && next.dueMs <= nowMs; next = this.#plan.at(-1)) {
      this.#plan.pop();
      const record = records.get(next.id);
      if (record && this.#dueMs(record) <= nowMs) due.push(next.id);
    }
    return due;
  }

  #dueMs({ warmth }: MemoryRecord): number {
    return warmth.cold ? Infinity : coldFromMs(warmth, this.#cooling);
  }

  #makePlan(records: ReadonlyMap<string, MemoryRecord>, nowMs: number): void {
    this.#plannedUntilMs = nowMs + PLAN_HALF_LIVES * this.#cooling.temperatureHalfLifeMs;
    this.#plan = [];
    for (const record of records.values()) {
      const dueMs = this.#dueMs(record);
      if (dueMs <= this.#plannedUntilMs) this.#plan.push({ id: record.id, dueMs });
    }
    this.#plan.sort((a, b) => a.dueMs - b.dueMs).reverse();
  }
}
