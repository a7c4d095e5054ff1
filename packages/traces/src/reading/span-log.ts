import { BoundedMap } from '@ojas/core';
import type { Span } from '../spans/span.js';
import { spanKindOf } from '../spans/span-kind.js';
import { Trace } from '../spans/trace.js';
import { OpenRuns, type RunSink } from './open-runs.js';

/** Sorts spans into traces. Most of a service's traces call no model, and must not crowd out those that do. */
export class SpanLog {
  readonly #open: OpenRuns<string, Trace>;
  readonly #withoutModel: BoundedMap<string, Trace>;

  constructor(maxOpenRuns: number, sink: RunSink) {
    this.#open = new OpenRuns(maxOpenRuns, sink);
    this.#withoutModel = new BoundedMap(maxOpenRuns);
  }

  add(spans: readonly Span[], line: number): void {
    // One record may interleave any number of traces, so each is added whole.
    const byTrace = new Map<string, Span[]>();
    for (const span of spans) {
      const group = byTrace.get(span.traceId);
      if (group) group.push(span);
      else byTrace.set(span.traceId, [span]);
    }
    for (const [id, group] of byTrace) {
      const trace = this.#traceFor(id, group, line);
      for (const span of group) trace.add(span);
    }
  }

  finish(): void {
    this.#open.finish();
  }

  #traceFor(id: string, spans: readonly Span[], line: number): Trace {
    const isRun = this.#open.has(id) || spans.some((span) => spanKindOf(span) !== 'other');
    if (!isRun) return this.#withoutModel.touch(id, () => new Trace(id));
    const trace = this.#open.touch(id, line, () => this.#withoutModel.get(id) ?? new Trace(id));
    this.#withoutModel.delete(id);
    return trace;
  }
}
