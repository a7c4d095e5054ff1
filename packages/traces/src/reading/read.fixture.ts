import { Readable } from 'node:stream';
import { expect } from 'vitest';
import type { Run } from '../run/run.js';
import { toTraces } from '../run/to-traces.js';
import type { RunSource } from '../input/sources.js';
import type { ReadProblem } from './read-result.js';
import { type ReadOptions, readRuns } from './read-runs.js';

export function jsonl(...records: unknown[]): string {
  return records.map((record) => `${JSON.stringify(record)}\n`).join('');
}

export function streamOf(content: string | Uint8Array, chunkBytes = 65_536): RunSource {
  const bytes = Buffer.from(content);
  const chunks = [];
  for (let at = 0; at < bytes.length; at += chunkBytes) chunks.push(bytes.subarray(at, at + chunkBytes));
  return { name: 'log', stream: Readable.from(chunks) };
}

export async function collect(sources: RunSource[], options?: ReadOptions) {
  const runs: Run[] = [];
  const problems: ReadProblem[] = [];
  for await (const result of readRuns(sources, options)) {
    if (result.type === 'run') runs.push(result.run);
    else problems.push(result.problem);
  }
  return { runs, problems, ids: runs.map((run) => run.id) };
}

export function read(content: string | Uint8Array, options?: ReadOptions) {
  return collect([streamOf(content)], options);
}

/** The one run in some records, which must read without a problem. */
export async function onlyRun(...records: unknown[]): Promise<Run> {
  const { runs, problems } = await read(jsonl(...records));
  expect(problems).toEqual([]);
  expect(runs).toHaveLength(1);
  return runs[0] as Run;
}

/** A run's traces, a short line each. */
export function outline(run: Run): string[] {
  return toTraces(run).map(({ kind, agentId, action, input = '', output = '(no result)', success }) => {
    const subject = kind === 'tool' ? `${action}(${input})` : agentId;
    return `${subject}${success ? '' : ' failed'}: ${output}`.trimEnd();
  });
}

export const user = (content: unknown) => ({ role: 'user', content });
export const assistant = (content: unknown) => ({ role: 'assistant', content });
export const result = (id: string, content: string) => ({ role: 'tool', tool_call_id: id, content });
export const calling = (...calls: [id: string | undefined, name: string, args?: string][]) => ({
  role: 'assistant',
  content: null,
  tool_calls: calls.map(([id, name, args = '{}']) => ({
    id,
    type: 'function',
    function: { name, arguments: args },
  })),
});
