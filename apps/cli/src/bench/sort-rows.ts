import { errorMessage, isRecord, OjasError, parseJson } from '@ojas/core';
import { type Collector, collect } from './kind.js';
import { injection, tools } from './kinds/detection.js';
import { grounding } from './kinds/grounding.js';
import { pairs, recall } from './kinds/memory.js';
import { retrieval } from './kinds/retrieval.js';
import { runs } from './kinds/runs.js';
import { readLines } from './read-jsonl.js';

function parseRow(line: string): Record<string, unknown> {
  const row = parseJson(line);
  if (isRecord(row)) return row;
  throw new OjasError('INVALID_INPUT', 'Each line must be one whole JSON object.');
}

function collectorFor(row: Record<string, unknown>, collectors: readonly Collector[]): Collector {
  const list = (some: readonly Collector[]): string =>
    some.map(({ fields }) => `{${fields.join(', ')}}`).join(', ');
  const fitting = collectors.filter(({ fields }) => fields.every((field) => field in row));
  if (fitting.length === 1) return fitting[0]!;
  const problem =
    fitting.length === 0
      ? `A row needs one of these sets of fields: ${list(collectors)}.`
      : `The row fits more than one suite: ${list(fitting)}. Keep one set of fields.`;
  throw new OjasError('INVALID_INPUT', problem);
}

/** Sorts every row into the suite that its fields name. Only suites with rows are returned. */
export async function sortRows(
  files: readonly string[],
  split: string | undefined,
): Promise<{ collectors: Collector[]; problems: string[] }> {
  const collectors = [
    collect(injection),
    collect(tools),
    collect(retrieval),
    collect(grounding),
    collect(pairs),
    collect(recall),
    collect(runs),
  ];
  const problems: string[] = [];
  for (const file of files) {
    for (const { place, line } of await readLines(file)) {
      try {
        const row = parseRow(line);
        if (split !== undefined && row.split !== split) continue;
        const id = typeof row.id === 'string' || typeof row.id === 'number' ? String(row.id) : place;
        // Exports write null for a field that has no value.
        const given = Object.fromEntries(Object.entries(row).filter(([, value]) => value !== null));
        collectorFor(given, collectors).add(id, given);
      } catch (error) {
        if (!(error instanceof OjasError)) throw error;
        problems.push(`${place}: ${errorMessage(error)}`);
      }
    }
  }
  return { collectors: collectors.filter(({ size }) => size > 0), problems };
}
