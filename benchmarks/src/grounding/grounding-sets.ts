import { readDataSets, type Split } from '../data/read-rows.js';

export interface GroundingRow {
  source: string;
  split: string;
  context: string;
  question?: string;
  answer: string;
  /** 1 if the answer is hallucinated. */
  label: number;
}

/** Length or word overlap alone solves these two, so they neither teach nor measure anything. */
const TOO_EASY = /halueval|begin/;

/** The labelled answers of one split, by source. */
export function readGroundingSets(dataDir: string, split: Split): Map<string, GroundingRow[]> {
  const rows = readDataSets<GroundingRow>(dataDir, 'context', split, 'grounding-')
    .filter(({ name }) => !TOO_EASY.test(name))
    .flatMap((set) => set.rows);
  const sources = [...new Set(rows.map(({ source }) => source))].sort();
  return new Map(sources.map((source) => [source, rows.filter((row) => row.source === source)]));
}
