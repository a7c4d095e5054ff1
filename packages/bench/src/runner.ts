import { availableParallelism, cpus } from 'node:os';
import {
  defaultTokenEstimator,
  fingerprint,
  OjasError,
  type Random,
  seededRandom,
  type TokenEstimator,
} from '@ojas/core';
import type { Measure } from './measure.js';
import { checkRawRow, type RawRow } from './raw-row.js';
import type { SuiteResult } from './results-file.js';

export interface SuiteContext {
  seed: number;
  /** Depends on the seed and the suite's name alone, not on which other suites run. */
  random: Random;
  hasData: boolean;
  /** The folder of labelled data. Throws if the run was given none. */
  dataDir: () => string;
  /** The run's tokeniser, or else the default estimator. */
  countTokens: TokenEstimator;
  /** Reports one case's id and verdicts. Text is refused, so that the rows can be shared. */
  recordRow: (row: RawRow) => void;
  /** Reports what was read and said in one case. It is dropped unless the run asked for transcripts. */
  storeTranscript: (id: string, transcript: unknown) => void;
}

export interface Suite {
  name: string;
  /** What is measured, and on what. It is published with the figures. */
  method: string;
  run(context: SuiteContext): Measure[] | Promise<Measure[]>;
}

export interface RunOptions {
  seed: number;
  dataDir?: string;
  tokenizer?: { name: string; count: TokenEstimator };
  onRow?: (row: RawRow) => void;
  onTranscript?: (id: string, transcript: unknown) => void;
}

export async function runSuite(suite: Suite, options: RunOptions): Promise<SuiteResult> {
  const { seed, dataDir, tokenizer, onRow, onTranscript } = options;
  if (!Number.isSafeInteger(seed)) {
    throw new OjasError('INVALID_INPUT', `The seed must be a whole number (got ${seed}).`);
  }
  // A result names only the inputs that its suite really used.
  const used: Pick<SuiteResult, 'usedData' | 'tokenizer'> = {};
  const measures = await suite.run({
    seed,
    random: seededRandom(seed ^ fingerprint(suite.name)),
    hasData: dataDir !== undefined,
    dataDir() {
      if (dataDir === undefined)
        throw new OjasError('DATA_REQUIRED', `The suite "${suite.name}" needs a folder of labelled data.`);
      used.usedData = true;
      return dataDir;
    },
    countTokens(text) {
      if (!tokenizer) return defaultTokenEstimator(text);
      used.tokenizer = tokenizer.name;
      return tokenizer.count(text);
    },
    recordRow(row) {
      checkRawRow(row);
      onRow?.(row);
    },
    storeTranscript: (id, transcript) => onTranscript?.(id, transcript),
  });
  const broken = measures.find(({ value }) => value !== null && !Number.isFinite(value));
  if (broken)
    throw new OjasError('INVALID_STATE', `"${suite.name}" measured ${broken.value} for "${broken.name}".`);

  const twin = measures.find(({ name }, at) => measures.findIndex((other) => other.name === name) < at);
  if (twin) throw new OjasError('INVALID_STATE', `"${suite.name}" has two measures named "${twin.name}".`);
  const machine = `Node ${process.versions.node}, ${availableParallelism()} cores, ${cpus()[0]?.model ?? process.arch}`;
  return { name: suite.name, method: suite.method, seed, machine, ...used, measures };
}
