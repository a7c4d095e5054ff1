import { mean } from '@ojas/core';
import type { MemoryRelation } from '@ojas/nidra';
import { type DataSet, readDataSets, type Split } from '../data/read-rows.js';

export interface PairRow {
  split: string;
  a: string;
  b: string;
  label: MemoryRelation;
  /** A second accepted label. */
  also_ok?: MemoryRelation;
}

export interface JudgedPair extends Pick<PairRow, 'label' | 'also_ok'> {
  said: MemoryRelation;
}

const PREFIX = 'memory-pairs-';

export function readPairs(dataDir: string, split: Split): DataSet<PairRow>[] {
  return readDataSets<PairRow>(dataDir, 'context', split, PREFIX).map(({ name, rows }) => ({
    name: name.slice(PREFIX.length),
    rows,
  }));
}

function rightOn(label: MemoryRelation, pairs: readonly JudgedPair[]): number | null {
  const labelled = pairs.filter((pair) => pair.label === label);
  return mean(labelled.map(({ said, also_ok }) => Number(said === label || said === also_ok)));
}

/** The mean over labels, so that a constant answer earns little. */
export function accuracy(pairs: readonly JudgedPair[]): number | null {
  const labels = ['duplicate', 'conflict', 'unrelated'] as const;
  return mean(labels.map((label) => rightOn(label, pairs)).filter((share) => share !== null));
}

export function duplicatesFound(pairs: readonly JudgedPair[]): number | null {
  return rightOn('duplicate', pairs);
}

export function wrongMerges(pairs: readonly JudgedPair[]): number | null {
  return mean(
    pairs.filter(({ label }) => label !== 'duplicate').map(({ said }) => Number(said === 'duplicate')),
  );
}

export function falseConflicts(pairs: readonly JudgedPair[]): number | null {
  const compatible = pairs.filter(({ label, also_ok }) => label !== 'conflict' && also_ok !== 'conflict');
  return mean(compatible.map(({ said }) => Number(said === 'conflict')));
}
