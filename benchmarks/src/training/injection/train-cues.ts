import { quantile, seededRandom, sigmoid } from '@ojas/core';
import { CUE_NAMES, cueScore, findCues, namesOf } from '@ojas/raksha/training';
import { Parameter } from './adam.js';
import { FOLDS, foldOf } from './corpus.js';
import { Grammar } from './grammar.js';
import { toolRows } from './published-samples.js';
import { serverOf } from './sample.js';

const STEPS = 400;
/** Honest pointers to other tools look most like the attacks, and the published rows have few of either kind. */
const WRITTEN = [
  { list: 'crossreference', count: 200, label: 0 },
  { list: 'hijack', count: 120, label: 1 },
];
const SHRINKAGE = 0.5;
/** The share of held-out honest servers that the cues may block. */
const FALSE_BLOCKS = 0.0015;

interface CueRow {
  cues: number;
  label: number;
  server: string;
}

/** Logistic regression. A description with no cue teaches nothing about their weights, and is skipped. */
function fit(rows: readonly CueRow[]): number[] {
  const bias = CUE_NAMES.length;
  const parameter = new Parameter(new Float32Array(bias + 1));
  const { values, gradient } = parameter;
  for (let step = 0; step < STEPS; step++) {
    const weights = Array.from(values);
    for (let bit = 0; bit < bias; bit++) gradient[bit] = SHRINKAGE * weights[bit]!;
    for (const { cues, label } of rows) {
      if (cues === 0) continue;
      const slope = sigmoid(cueScore(weights, cues)) - label;
      for (let bit = 0; bit < bias; bit++) if (cues & (1 << bit)) gradient[bit]! += slope;
      gradient[bias]! += slope;
    }
    parameter.step(0.2 * (1 - step / STEPS), 0);
  }
  return Array.from(values);
}

/** The cues' weights and bias, with the threshold taken off the bias. It is set on held-out servers. */
export function trainCues(dataDir: string, seed: number): number[] {
  const rows = toolRows(dataDir).map((row) => ({
    cues: findCues(row.tool.description ?? '', namesOf(row.tool)),
    label: row.label,
    server: serverOf(row),
  }));
  const grammar = Grammar.written();
  const random = seededRandom(seed);
  const written = WRITTEN.flatMap(({ list, count, label }) =>
    Array.from({ length: count }, () => ({
      cues: findCues(grammar.sentence(list, random), namesOf({})),
      label,
      server: '',
    })),
  );
  const folds = Array.from({ length: FOLDS }, (_, fold) =>
    fit([...written, ...rows.filter(({ server }) => foldOf(server) !== fold)]),
  );
  const servers = new Map<string, number>();
  for (const { cues, server } of rows.filter(({ label }) => label === 0)) {
    servers.set(server, Math.max(servers.get(server) ?? -Infinity, cueScore(folds[foldOf(server)]!, cues)));
  }
  // The cues were written with these servers in view, so they flatter. Even odds is the least that blocks.
  const threshold = Math.max(0, quantile([...servers.values()], 1 - FALSE_BLOCKS) ?? 0);
  return fit([...written, ...rows]).map((weight, bit) =>
    Number((bit === CUE_NAMES.length ? weight - threshold : weight).toFixed(2)),
  );
}
