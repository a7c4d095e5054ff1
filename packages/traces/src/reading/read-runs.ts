import { integerIn, parseInput, parseSettings } from '@ojas/core';
import * as z from 'zod';
import { decode } from '../input/decode.js';
import { JsonSplitter, type SplitLimits } from '../input/json-splitter.js';
import type { Piece } from '../input/parse-record.js';
import { describeReadError, type Input, listInputs, type RunSource } from '../input/sources.js';
import { FileReader } from './file-reader.js';
import type { ReadResult } from './read-result.js';

export interface ReadProgress {
  /** Bytes as they are stored, before any gunzip. */
  bytesRead: number;
  /** Absent if a source is a stream or a pipe. */
  totalBytes?: number;
}

export interface ReadOptions {
  onProgress?: (progress: ReadProgress) => void;
  /** The longest JSON record: a line, a top-level object, or an element of a top-level array. */
  maxRecordChars?: number;
  /** The deepest nesting within a record. */
  maxDepth?: number;
  /** How many traces, sessions or logged conversations may be interleaved in one file. */
  maxOpenRuns?: number;
}

const optionsSchema = z.strictObject({
  onProgress: z
    .custom<ReadOptions['onProgress']>((value) => typeof value === 'function', {
      error: 'must be a function',
    })
    .optional(),
  // The upper bound is just under the longest string that V8 can hold.
  maxRecordChars: integerIn(1, 500_000_000).default(128_000_000),
  maxDepth: integerIn(1, 1000).default(200),
  maxOpenRuns: integerIn(1).default(1000),
});

const sourcesSchema = z.array(
  z.union(
    [
      z.string(),
      z.object({ name: z.string(), stream: z.custom((stream) => Symbol.asyncIterator in Object(stream)) }),
    ],
    {
      error: 'must be a path or { name, stream }',
    },
  ),
);

function totalBytesOf(inputs: readonly Input[]): number | undefined {
  const total = inputs.reduce((sum, input) => sum + ('open' in input ? (input.bytes ?? Number.NaN) : 0), 0);
  return Number.isNaN(total) ? undefined : total;
}

async function* readPieces(bytes: AsyncIterable<Uint8Array>, limits: SplitLimits): AsyncGenerator<Piece[]> {
  const splitter = new JsonSplitter(limits);
  try {
    for await (const text of decode(bytes)) yield splitter.push(text);
  } catch (error) {
    yield [{ type: 'problem', message: describeReadError(error) }];
  }
  yield splitter.end();
}

async function* readFile(reader: FileReader, batches: AsyncIterable<Piece[]>): AsyncGenerator<ReadResult> {
  for await (const pieces of batches) for (const piece of pieces) yield* reader.take(piece);
  yield* reader.end();
}

/**
 * Streams the runs in files, folders and streams, whatever their format. What cannot be read comes as a
 * problem, in its place among the runs: only bad arguments throw.
 */
export async function* readRuns(
  sources: readonly RunSource[],
  options: ReadOptions = {},
): AsyncGenerator<ReadResult> {
  const { onProgress, maxOpenRuns, ...limits } = parseSettings('readRuns', optionsSchema, options);
  parseInput('Sources', sourcesSchema, sources);
  const inputs = (await Promise.all(sources.map(listInputs))).flat();
  const totalBytes = totalBytesOf(inputs);
  let bytesRead = 0;

  async function* counted(bytes: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
    for await (const chunk of bytes) {
      bytesRead += chunk.length;
      onProgress?.({ bytesRead, totalBytes });
      yield chunk;
    }
  }

  for (const input of inputs) {
    if ('problem' in input) yield { type: 'problem', problem: { file: input.name, message: input.problem } };
    else yield* readFile(new FileReader(input.name, maxOpenRuns), readPieces(counted(input.open()), limits));
  }
}
