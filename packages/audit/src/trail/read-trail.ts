import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { encodingOf, errorMessage, isRecord, OjasError, parseJson } from '@ojas/core';
import { AuditTrail, type TrailOptions } from './audit-trail.js';
import { Unreadable } from './follow-chain.js';
import { anchorOf, repeatsKey } from './trail-lines.js';

/** A file is read as one string, and V8 holds none that is much longer. */
const MAX_MEGABYTES = 500;

function onDisk<Result>(path: string, read: () => Result): Result {
  try {
    return read();
  } catch (cause) {
    if (cause instanceof OjasError) throw cause;
    if ((cause as NodeJS.ErrnoException).code === 'ENOENT') {
      throw new OjasError('NOT_FOUND', `There is no trail at ${path}.`, { cause });
    }
    throw new OjasError('INVALID_INPUT', `${path} cannot be read: ${errorMessage(cause)}`, { cause });
  }
}

function readText(file: string): string {
  if (statSync(file).size > MAX_MEGABYTES * 1e6) {
    throw new OjasError(
      'LIMIT_EXCEEDED',
      `${file} is too large: a trail may have up to ${MAX_MEGABYTES} MB.`,
    );
  }
  const bytes = readFileSync(file);
  return new TextDecoder(encodingOf(bytes)).decode(bytes);
}

function readRow(text: string, line: number, isLast: boolean): unknown {
  const row = parseJson(text);
  if (row !== undefined) {
    const isForged = resemblesEvent(row) && repeatsKey(text, row);
    return isForged ? new Unreadable('changed', `line ${line} gives a field twice`) : row;
  }
  return isLast && text.startsWith('{')
    ? new Unreadable(
        'truncated',
        `line ${line} is cut off, as when its writer is killed or a copy stops short`,
      )
    : new Unreadable('malformed', `line ${line} is not JSON`);
}

/** A damaged trail still has some such row. A file with none was never a trail. */
function resemblesEvent(row: unknown): boolean {
  if (row instanceof Unreadable) return row.reason === 'changed';
  return isRecord(row) && 'eventType' in row && 'seq' in row;
}

/** Reads and verifies one JSONL file. It throws only if the file is not a trail: see `integrity`. */
export function readTrail(file: string, options: Pick<TrailOptions, 'name' | 'head'> = {}): AuditTrail {
  const texts = onDisk(file, () => readText(file)).split('\n');
  const rows: unknown[] = [];
  const lines: number[] = [];
  for (const [index, text] of texts.entries()) {
    if (text.trim() === '') continue;
    rows.push(readRow(text, index + 1, index === texts.length - 1));
    lines.push(index + 1);
  }
  const anchor = anchorOf(rows[0]);
  if (anchor) [rows, lines].forEach((list) => list.shift());
  else if (rows.length > 0 && !rows.some(resemblesEvent)) {
    throw new OjasError(
      'INVALID_INPUT',
      `${file} is not an Ojas trail, which has one JSON event on each line.`,
    );
  }
  return AuditTrail.from(rows, { ...options, anchor, source: { file, lines } });
}

/** The `.jsonl` files in a folder and below it, in order of name. A file stands for itself. */
export function findTrails(path: string): string[] {
  return onDisk(path, () => {
    if (!statSync(path).isDirectory()) return [path];
    return readdirSync(path, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.name.endsWith('.jsonl') && !entry.isDirectory())
      .map(({ parentPath, name }) => join(parentPath, name))
      .sort();
  });
}
