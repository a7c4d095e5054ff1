import { expect, it } from 'vitest';
import { CLEAN, jsonl, LOOPING, workspace } from '../cli.fixture.js';

const labelled = (run: object, successes: number, failures: number) =>
  Array.from({ length: successes + failures }, (_, index) => ({
    ...run,
    id: crypto.randomUUID(),
    success: index < successes,
  }));

it("fits a model that moves the score to the user's own success rate", () => {
  const ojas = workspace({
    'labelled.jsonl': jsonl(...labelled(CLEAN, 15, 35), ...labelled(LOOPING, 0, 20)),
    'run.jsonl': jsonl(CLEAN),
    'ojas.json': '{ "calibrationModel": "model.json" }',
  });
  const score = (...flags: string[]) =>
    JSON.parse(ojas(['check', 'run.jsonl', '--json', ...flags]).stdout).runs[0].health.score;

  expect(ojas(['calibrate', 'labelled.jsonl', '--out', 'model.json'])).toMatchObject({
    status: 0,
    stdout: '',
  });
  expect(score()).toBeGreaterThan(50);
  expect(Math.abs(score('--config', 'ojas.json') - 30)).toBeLessThan(5);
});

it.each([
  [[...labelled(CLEAN, 10, 10), CLEAN], /stdin:21: The run has no label[^]+No model was fitted/],
  [labelled(CLEAN, 3, 3), /at least 10/],
])('fits nothing to unlabelled or too few runs', (rows, message) => {
  expect(workspace()(['calibrate', '-'], jsonl(...rows))).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringMatching(message),
  });
});

it('does not write the model over the labelled runs', () => {
  const ojas = workspace({ 'labelled.jsonl': jsonl(...labelled(CLEAN, 10, 10)) });
  expect(ojas(['calibrate', 'labelled.jsonl', '--out', './labelled.jsonl'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('it is also an input'),
  });
});
