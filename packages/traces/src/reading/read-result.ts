import type { Run } from '../run/run.js';

/** Something that could not be read. The runs around it still are. */
export interface ReadProblem {
  file: string;
  /** Counted from 1. Absent if the problem is with the whole file. */
  line?: number;
  message: string;
}

export type ReadResult = { type: 'run'; run: Run } | { type: 'problem'; problem: ReadProblem };
