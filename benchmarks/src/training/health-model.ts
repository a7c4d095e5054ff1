// Fits Pulse's built-in outcome model on the train rows of the recorded runs.
// Usage: node benchmarks/dist/training/health-model.js DATA_DIR, then rebuild @ojas/pulse.
import { writeFileSync } from 'node:fs';
import { fitCalibrationModel } from '@ojas/pulse';
import { labelled, readRecordedRuns } from '../health/recorded-runs.js';

const TARGET = new URL('../../../packages/pulse/src/outcome/built-in-model.generated.ts', import.meta.url);

const [dataDir] = process.argv.slice(2);
if (dataDir === undefined) {
  process.stderr.write('Name the folder of labelled data.\n');
  process.exit(2);
}

const runs = readRecordedRuns(dataDir, 'train').map((run) => labelled(run));
const model = fitCalibrationModel(runs, {
  fromScratch: true,
  basis: `the built-in model, fitted on ${runs.length} recorded runs of public benchmarks; it ranks runs, and is a probability on your work only after "ojas calibrate"`,
});
const json = JSON.stringify(
  model,
  (_key, value: unknown) => (typeof value === 'number' ? Number(value.toFixed(4)) : value),
  2,
);
writeFileSync(
  TARGET,
  `// Written by benchmarks/src/training/health-model.ts. Do not edit.
import type { CalibrationModel } from './calibration-model.js';

export const BUILT_IN_MODEL: CalibrationModel = ${json};
`,
);
