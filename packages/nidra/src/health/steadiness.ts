import {
  BoundedMap,
  clamp,
  type HealthEvent,
  type KnownHealthEvent,
  type RecoveryCycleCompletedDetails,
  type Reducer,
  RingBuffer,
  ratio,
} from '@ojas/core';

/** How many of the newest traces count as recent. */
export const WINDOW = 200;
const MAX_TOOLS = 256;
/** Four recent alerts alone take the drift score to 1. */
const DRIFT_PER_ALERT = 0.25;

/** Something worth counting. A plain success leaves no mark, which keeps the common case cheap. */
interface Mark {
  /** `failed` opens a spell of failures, `repeated` prolongs it and `fixed` ends it. */
  what: 'failed' | 'repeated' | 'fixed' | 'drifted';
  /** The number of traces seen by then. */
  step: number;
  seq: number;
  tool?: string;
  learnt?: boolean;
}

interface Snapshot {
  steps: number;
  marks: Mark[];
  failing: string[];
}

type Learning = Pick<RecoveryCycleCompletedDetails, 'toolsLearnt' | 'throughSeq'>;

function isCoveredBy({ what, tool = '', seq }: Mark, { toolsLearnt, throughSeq }: Learning): boolean {
  return what === 'repeated' && seq <= throughSeq && toolsLearnt.includes(tool);
}

/** Whether the agent repeats its failures, gets past them, or drifts. */
export class Steadiness implements Reducer<Snapshot> {
  readonly name = 'nidra.steadiness';
  #steps = 0;
  #marks = new RingBuffer<Mark>(2 * WINDOW);
  #failing = new BoundedMap<string, true>(MAX_TOOLS);

  get stability(): number | null {
    const recent = Math.min(this.#steps, WINDOW);
    return ratio(recent - this.count('repeated'), recent);
  }

  get learningRate(): number | null {
    const rate = ratio(this.count('fixed'), this.count('failed'));
    return rate === null ? null : clamp(rate);
  }

  get drift(): number | null {
    return this.#steps === 0 && this.#marks.size === 0 ? null : this.#driftOf(this.#recent());
  }

  count(what: Mark['what']): number {
    return this.#recent().filter((mark) => mark.what === what).length;
  }

  driftEndedBy(learning: Learning): number {
    const marks = this.#recent();
    return this.#driftOf(marks) - this.#driftOf(marks.filter((mark) => !isCoveredBy(mark, learning)));
  }

  apply(event: KnownHealthEvent): void {
    if (event.eventType === 'trace_recorded') this.#observe(event);
    else if (event.eventType === 'drift_detected') {
      this.#marks.push({ what: 'drifted', step: this.#steps, seq: event.seq });
    } else if (event.eventType === 'recovery_cycle_completed') {
      for (const mark of this.#recent()) if (isCoveredBy(mark, event.details)) mark.learnt = true;
    }
  }

  snapshot(): Snapshot {
    return {
      steps: this.#steps,
      marks: this.#marks.toArray(),
      failing: Array.from(this.#failing, ([key]) => key),
    };
  }

  restore({ steps, marks, failing }: Snapshot): void {
    this.#steps = steps;
    this.#marks = new RingBuffer(2 * WINDOW);
    for (const mark of marks) this.#marks.push(mark);
    this.#failing = new BoundedMap(
      MAX_TOOLS,
      failing.map((key) => [key, true] as const),
    );
  }

  #observe({ seq, agentId, details: { action: tool, success, kind } }: HealthEvent<'trace_recorded'>): void {
    if (kind === 'prompt') return;
    const step = ++this.#steps;
    if (success && this.#failing.size === 0) return;
    const key = `${agentId}\n${tool}`;
    if (success) {
      if (this.#failing.delete(key)) this.#marks.push({ what: 'fixed', step, seq });
      return;
    }
    this.#marks.push({ what: this.#failing.has(key) ? 'repeated' : 'failed', step, seq, tool });
    this.#failing.set(key, true);
  }

  #recent(): Mark[] {
    return this.#marks.toArray().filter(({ step }) => step > this.#steps - WINDOW);
  }

  #driftOf(marks: readonly Mark[]): number {
    const alerts = marks.filter(({ what }) => what === 'drifted').length;
    const unlearnt = marks.filter(({ what, learnt }) => what === 'repeated' && !learnt).length;
    return clamp(alerts * DRIFT_PER_ALERT + (ratio(unlearnt, Math.min(this.#steps, WINDOW)) ?? 0));
  }
}
