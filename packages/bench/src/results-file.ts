import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { errorMessage, OjasError, parseInput } from '@ojas/core';
import * as z from 'zod';
import { measureSchema } from './measure.js';

const suiteResultSchema = z.object({
  name: z.string(),
  method: z.string(),
  seed: z.number(),
  machine: z.string(),
  usedData: z.boolean().optional(),
  /** The exact tokeniser, if the suite counted with one. */
  tokenizer: z.string().optional(),
  /** What the figures were made with: a digest for each part that the suite depends on. */
  digests: z.record(z.string(), z.string()).optional(),
  measures: z.array(measureSchema),
  /** The figures of a run that needs no data, for `checkBounds`. */
  bounds: z.array(measureSchema).optional(),
});
const fileSchema = z.object({ v: z.literal(1), suites: z.array(suiteResultSchema) });

export type SuiteResult = z.infer<typeof suiteResultSchema>;

/** A missing file holds no results. A damaged one throws, so that it is never overwritten. */
export function readResults(path: string): SuiteResult[] {
  if (!existsSync(path)) return [];
  let parsed: unknown;
  try {
    parsed = JSON.parse(new TextDecoder().decode(readFileSync(path)));
  } catch (cause) {
    throw new OjasError('INVALID_INPUT', `${path} is not a results file: ${errorMessage(cause)}`, { cause });
  }
  return parseInput(path, fileSchema, parsed).suites;
}

/** Replaces the suites that were run and keeps the rest. Returns all that the file now holds. */
export function saveResults(path: string, fresh: readonly SuiteResult[]): SuiteResult[] {
  const byName = new Map([...readResults(path), ...fresh].map((result) => [result.name, result]));
  const suites = [...byName.values()].sort((a, b) => (a.name < b.name ? -1 : 1));
  // JSON would turn a number that is not finite into null, and the file could not be read again.
  parseInput('Results', z.array(suiteResultSchema), fresh);
  const draft = `${path}.tmp`;
  writeFileSync(draft, `${JSON.stringify({ v: 1, suites }, null, 2)}\n`);
  renameSync(draft, path);
  return suites;
}
