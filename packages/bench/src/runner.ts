import { availableParallelism, cpus } from 'node:os';
import { fingerprint, OjasError, type Random, seededRandom } from '@ojas/core';
import type { Measure } from './measure.js';
import type { SuiteResult } from './results-file.js';

export interface SuiteContext {
  seed: number;
  /** Depends on the seed and the suite's name alone, not on which other suites run. */
  random: Random;
  /** The folder of labelled data. Throws if the run was given none. */
  dataDir: () => string;
}

export interface Suite {
  name: string;
  /** What is measured, on what, and its limits. It is published with the figures. */
  method: string;
  run(context: SuiteContext): Measure[] | Promise<Measure[]>;
}

export interface RunOptions {
  seed: number;
  dataDir?: string;
}

export async function runSuite(suite: Suite, { seed, dataDir }: RunOptions): Promise<SuiteResult> {
  if (!Number.isSafeInteger(seed)) {
    throw new OjasError('INVALID_INPUT', `The seed must be a whole number (got ${seed}).`);
  }
  const measures = await suite.run({
    seed,
    random: seededRandom(seed ^ fingerprint(suite.name)),
    dataDir() {
      if (dataDir !== undefined) return dataDir;
      throw new OjasError('DATA_REQUIRED', `The suite "${suite.name}" needs a folder of labelled data.`);
    },
  });
  const broken = measures.find(({ value }) => value !== null && !Number.isFinite(value));
  if (broken)
    throw new OjasError('INVALID_STATE', `"${suite.name}" measured ${broken.value} for "${broken.name}".`);

  const machine = `Node ${process.versions.node}, ${availableParallelism()} cores, ${cpus()[0]?.model ?? process.arch}`;
  return { name: suite.name, method: suite.method, seed, machine, measures };
}
