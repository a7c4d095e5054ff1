import { createReadStream } from 'node:fs';
import { readdir, realpath, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { errorMessage } from '@ojas/core';

/** The path of a file or a folder, or a named stream such as standard input. */
export type RunSource = string | { name: string; stream: AsyncIterable<Uint8Array> };

export type Input =
  { name: string; open(): AsyncIterable<Uint8Array>; bytes?: number } | { name: string; problem: string };

const RUN_FILE = /\.(?:json|jsonl|ndjson)(?:\.gz)?$/i;
const NOT_A_FILE = 'This is a pipe or a device, which is read only if it is named directly.';

const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: 'There is no such file or folder.',
  EACCES: 'Permission to read it was denied.',
  Z_BUF_ERROR: 'The gzip data is cut off, so the end of the file is missing.',
  Z_DATA_ERROR: 'The gzip data is damaged, so the rest of the file was not read.',
};

export function describeReadError(error: unknown): string {
  const code = (error as NodeJS.ErrnoException | undefined)?.code ?? '';
  return CAUSES[code] ?? `Reading failed: ${errorMessage(error)}`;
}

async function listFolder(folder: string, visited: Set<string>): Promise<Input[]> {
  // Links may lead in a circle.
  const target = await realpath(folder);
  if (visited.has(target)) return [];
  visited.add(target);
  const inputs: Input[][] = [];
  for (const entry of (await readdir(folder)).sort()) {
    if (entry.startsWith('.') || entry === 'node_modules') continue;
    inputs.push(await listPath(join(folder, entry), visited, RUN_FILE.test(entry)));
  }
  return inputs.flat();
}

async function listPath(path: string, visited: Set<string>, wanted: boolean): Promise<Input[]> {
  try {
    const stats = await stat(path);
    if (stats.isDirectory()) return await listFolder(path, visited);
    if (!wanted) return [];
    // Only a path inside a folder has visited one. Opening a pipe there would wait for a writer for ever.
    if (!stats.isFile() && visited.size > 0) return [{ name: path, problem: NOT_A_FILE }];
    return [
      { name: path, open: () => createReadStream(path), bytes: stats.isFile() ? stats.size : undefined },
    ];
  } catch (error) {
    const isStrayLink = !wanted && (error as NodeJS.ErrnoException).code === 'ENOENT';
    return isStrayLink ? [] : [{ name: path, problem: describeReadError(error) }];
  }
}

/** The files and streams behind a source, in name order. Nothing is opened yet. */
export async function listInputs(source: RunSource): Promise<Input[]> {
  if (typeof source !== 'string') return [{ name: source.name, open: () => source.stream }];
  const inputs = await listPath(source, new Set(), true);
  if (inputs.length > 0) return inputs;
  return [{ name: source, problem: 'The folder holds no .json, .jsonl or .ndjson file, gzipped or plain.' }];
}
