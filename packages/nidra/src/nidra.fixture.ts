import { type AgentTrace, EventLog, MemoryContentStore, manualClock, sequentialIds } from '@ojas/core';
import { Nidra, type NidraOptions, type NidraPolicy } from './index.js';

export const DAY_MS = 86_400_000;

/** A content store whose texts a test can list. */
class ListedContents extends MemoryContentStore {
  readonly #keys = new Set<string>();

  override put(key: string, text: string): void {
    super.put(key, text);
    this.#keys.add(key);
  }

  texts(): string[] {
    return [...this.#keys].flatMap((key) => this.get(key) ?? []);
  }
}

export function setUp(policy?: NidraPolicy, options: NidraOptions & { maxChars?: number } = {}) {
  const clock = manualClock(Date.UTC(2026, 0, 1));
  const log = new EventLog({}, { clock });
  const contents = new ListedContents({ maxChars: options.maxChars });
  const nidra = new Nidra(policy, { log, contents, clock, ids: sequentialIds(), ...options });
  return {
    nidra,
    log,
    contents,
    clock,
    rememberAll: async (...texts: string[]) => {
      for (const content of texts) await nidra.remember({ content });
    },
    recalled: async (...query: Parameters<Nidra['recall']>) => contentsOf(await nidra.recall(...query)),
    consolidate: async (...traces: AgentTrace[]) => {
      for (const trace of traces) nidra.recordTrace(trace);
      return nidra.commitAnalysis(await nidra.analyseUnprocessed());
    },
  };
}

export function contentsOf(memories: readonly { content: string }[]): string[] {
  return memories.map(({ content }) => content);
}

export function call(action: string, input?: unknown, output = 'ok'): AgentTrace {
  return { action, input, output, success: true };
}

export function failure(action: string, input: unknown, output: string): AgentTrace {
  return { action, input, output, success: false };
}

export function said(output: string): AgentTrace {
  return { kind: 'prompt', action: 'user', output, success: true };
}
