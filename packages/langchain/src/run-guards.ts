import { type StructuredToolInterface, tool } from '@langchain/core/tools';
import { BoundedMap, sha256, toText } from '@ojas/core';
import type { RunGuard } from '@ojas/runtime';
import { type AdapterSetup, activeGuard } from '@ojas/runtime/adapter';

const MAX_KEPT_THREADS = 500;
const MAX_RUN_ID_CHARS = 255;

/** What both a node's config and a middleware's runtime have. */
export interface RunContext {
  configurable?: { thread_id?: unknown };
  writer?: object;
  signal?: AbortSignal;
}

/** A thread is one run, which is how it resumes from a checkpoint. Without one, each `invoke` or `stream` is. */
export class RunGuards {
  readonly #setup: AdapterSetup;
  /** A guard remembers which results it has read. One that is forgotten only has to read them again. */
  readonly #threads = new BoundedMap<string, RunGuard>(MAX_KEPT_THREADS);
  readonly #unnamed = new WeakMap<object, RunGuard>();

  constructor(setup: AdapterSetup) {
    this.#setup = setup;
  }

  of({ configurable, writer = {} }: RunContext = {}): RunGuard {
    const active = activeGuard();
    if (active) return active;
    const thread = toText(configurable?.thread_id);
    if (thread !== '') {
      const runId = thread.length > MAX_RUN_ID_CHARS ? sha256(thread) : thread;
      return this.#threads.touch(runId, () => this.#setup.guardFor(runId));
    }
    // LangGraph names no run, but makes one stream writer for each, which subgraphs inherit.
    const guard = this.#unnamed.get(writer) ?? this.#setup.guardFor();
    this.#unnamed.set(writer, guard);
    return guard;
  }

  /** A thread may never be heard of again once its model has answered, so its results are let go. */
  release({ runId }: RunGuard): void {
    this.#threads.delete(runId);
  }
}

export function retrievalTools({ retrievalTool: retrieval }: AdapterSetup): StructuredToolInterface[] {
  if (!retrieval) return [];
  const { name, description, parameters: schema } = retrieval;
  return [tool((input) => retrieval.execute(input), { name, description, schema })];
}
