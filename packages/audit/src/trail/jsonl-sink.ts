import { randomUUID } from 'node:crypto';
import {
  appendFileSync,
  closeSync,
  fdatasyncSync,
  fstatSync,
  ftruncateSync,
  mkdirSync,
  openSync,
  readSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { type ChainHead, type EventSink, isRecord, OjasError, parseInput, parseJson } from '@ojas/core';
import * as z from 'zod';
import { anchorLine, anchorOf, eventLine } from './trail-lines.js';

export type JsonlSinkOptions = (
  | {
      /** Each sink makes a file of its own here, so any number of processes can share the folder. */
      folder: string;
      /** How the file's name starts. */
      name?: string;
    }
  | {
      /** Must be new or empty, or end at `after`. Only one process may write to it at a time. */
      file: string;
    }
) & {
  /** The head of the log, if it was restored and so does not start with event 1. */
  after?: ChainHead;
  /** Whether each write waits for the disk, and so survives a power cut as well as a crash. */
  durable?: boolean;
};

export interface JsonlSink extends EventSink {
  readonly file: string;
}

const optionsSchema = z
  .strictObject({
    folder: z.string().min(1).optional(),
    name: z.string().optional(),
    file: z.string().min(1).optional(),
    after: z.object({ seq: z.int().min(0), hash: z.string() }).optional(),
    durable: z.boolean().optional(),
  })
  .refine(
    (options) => ('file' in options ? options.file && !options.folder : options.folder),
    'must name either a folder or a file',
  );

/** A short look is nearly always enough. The long one holds two of the longest lines that a log can write. */
const TAIL_BYTES = [2 ** 16, 2 ** 24];
const NEWLINE = 0x0a;

function ownFile(folder: string, name = 'trail'): string {
  return join(folder, `${name.replace(/[^\w-]+/g, '_').slice(0, 80)}-${randomUUID()}.jsonl`);
}

function openPrivate(file: string): number {
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  return openSync(file, 'a+', 0o600);
}

/** The last whole line, and the offset at which it ends. */
function lastLine(descriptor: number, size: number): { row: unknown; end: number } {
  for (const limit of TAIL_BYTES) {
    const tail = Buffer.alloc(Math.min(size, limit));
    const offset = size - tail.length;
    readSync(descriptor, tail, { position: offset });
    const end = tail.lastIndexOf(NEWLINE) + 1;
    const start = tail.subarray(0, Math.max(0, end - 1)).lastIndexOf(NEWLINE) + 1;
    if (start > 0 || offset === 0)
      return { row: parseJson(tail.toString('utf8', start, end)), end: offset + end };
  }
  return { row: undefined, end: size };
}

/** Two chains in one file would read as tampering, so the file must end where the log stands. */
function openAt(file: string, after: ChainHead | undefined): number {
  const descriptor = openPrivate(file);
  const { size } = fstatSync(descriptor);
  if (size === 0) {
    if (after) appendFileSync(descriptor, anchorLine(after));
    return descriptor;
  }
  const { row, end } = lastLine(descriptor, size);
  const last = anchorOf(row) ?? row;
  if (after && isRecord(last) && last.hash === after.hash) {
    if (end < size) ftruncateSync(descriptor, end);
    return descriptor;
  }
  closeSync(descriptor);
  throw new OjasError(
    'INVALID_STATE',
    `${file} already holds something else. Name a new file or a folder, or restore the log and pass its head as "after".`,
  );
}

/** A sink for an `EventLog` that appends each event as a line, in a file that only its owner can read. */
export function jsonlSink(options: JsonlSinkOptions): JsonlSink {
  parseInput('jsonlSink options', optionsSchema, options);
  const { after, durable = false } = options;
  const file = 'file' in options ? options.file : ownFile(options.folder, options.name);
  // A named file is checked now, while the caller can hear of it. A folder gets no file until there is an event.
  let descriptor = 'file' in options ? openAt(file, after) : undefined;
  let isClosed = false;
  return {
    name: 'jsonl',
    file,
    write(events) {
      if (isClosed) throw new OjasError('INVALID_STATE', `The trail ${file} is closed.`);
      descriptor ??= openAt(file, after);
      appendFileSync(descriptor, events.map(eventLine).join(''));
      if (durable) fdatasyncSync(descriptor);
    },
    close() {
      if (!isClosed && descriptor !== undefined) closeSync(descriptor);
      isClosed = true;
    },
  };
}
