import { OjasError, counted } from '@ojas/core';
import { fitCalibrationModel, type LabelledRun } from '@ojas/pulse';
import { replayRun } from '../check/replay-run.js';
import { EXIT, type ExitCode } from '../exit-code.js';
import { forEachRun } from '../for-each-run.js';
import { checkOutputs, writeOutput } from '../output-files.js';
import { print, warn } from '../terminal/output.js';

export interface CalibrateOptions {
  out?: string;
}

export async function calibrate(files: readonly string[], { out }: CalibrateOptions): Promise<ExitCode> {
  checkOutputs([out], files);
  const labelled: LabelledRun[] = [];
  let empty = 0;
  const problems = await forEachRun(files, async (run) => {
    if (run.success === undefined) {
      throw new OjasError('INVALID_INPUT', 'The run has no label. Give its row "success": true or false.');
    }
    const features = (await replayRun(run, {})).ojas.pulse.getRunFeatures();
    if (features) labelled.push({ features, success: run.success });
    else empty++;
  });
  // A model fitted to part of the runs would look like one fitted to all of them.
  if (problems.length > 0) {
    warn(`No model was fitted, because of ${counted(problems.length, 'problem')} in the input.`);
    return EXIT.badInput;
  }
  if (empty > 0) warn(`Left out ${counted(empty, 'run')} in which the agent did nothing.`);

  const model = JSON.stringify(fitCalibrationModel(labelled), null, 2);
  if (out === undefined) print(model);
  else writeOutput(out, `${model}\n`);
  warn(
    `Fitted to ${counted(labelled.length, 'run')}. Use the model as "calibrationModel" in the configuration.`,
  );
  return EXIT.ok;
}
