import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { CLEAN, chatRun, INJECTED, jsonl, LOOPING, workspace } from '../cli.fixture.js';

const ALL = jsonl(CLEAN, INJECTED, LOOPING);

it('reports each run as JSON, and exits with 1 on a serious finding', () => {
  const { status, stdout, stderr } = workspace({ 'runs.jsonl': ALL })(['check', 'runs.jsonl', '--json']);
  const { runs, summary } = JSON.parse(stdout);
  expect({ status, stderr }).toEqual({ status: 1, stderr: '' });
  expect(runs).toMatchObject([
    { id: 'clean', findings: [], stop: null, origin: null, toolCalls: 1, usage: { estimated: true } },
    { id: 'injected', findings: [{ category: 'injection', step: 2 }], stop: null },
    {
      id: 'looping',
      stop: { rule: 'repeated_failure', step: 8 },
      toolErrors: 5,
      cost: { usd: null, wastedCalls: 5 },
    },
  ]);
  expect(runs[2].health.score).toBeLessThan(runs[0].health.score);
  expect(summary).toMatchObject({
    runs: 3,
    runsWithInjections: 1,
    runsWithLoops: 1,
    runsStopped: 1,
    toolCalls: 7,
  });
});

it('prints the same counts for a person', () => {
  const ojas = workspace({ 'runs.jsonl': ALL });
  const { summary } = JSON.parse(ojas(['check', 'runs.jsonl', '--json']).stdout);
  const { stdout } = ojas(['check', 'runs.jsonl']);
  expect(stdout).toContain('Ojas would have stopped this run at step 8 (repeated_failure).');
  expect(stdout).toContain('Checked 3 runs.');
  expect(stdout).toContain(`${summary.findings.high} high`);
  expect(stdout).toContain(`${summary.inputTokens} tokens in, ${summary.outputTokens} out`);
});

it('exits by --fail-on', () => {
  const ojas = workspace({ 'run.jsonl': jsonl(chatRun('once', ['Error: timed out'])) });
  expect(ojas(['check', 'run.jsonl']).status).toBe(0);
  expect(ojas(['check', 'run.jsonl', '--fail-on', 'low']).status).toBe(1);
});

it('gives the same runs from a folder, gzip, UTF-16 and standard input', () => {
  const utf16 = Buffer.from(`\uFEFF${ALL.replaceAll('\n', '\r\n')}`, 'utf16le');
  const ojas = workspace({ 'a.jsonl': ALL, 'b.jsonl.gz': gzipSync(ALL), 'c.jsonl': utf16 });
  const runs = JSON.parse(ojas(['check', '.', '-', '--json'], ALL).stdout).runs.map((run: object) => ({
    ...run,
    file: '',
  }));
  expect(runs).toEqual(Array(4).fill(runs.slice(0, 3)).flat());
});

it('prices a run, and stops it at a budget, from a configuration file', () => {
  const usage = [1, 3].map((step) => ({ step, prompt_tokens: 1000, completion_tokens: 100 }));
  const config = `\uFEFF{
    // dollars per million tokens
    "agni": { "prices": { "m1": { "inputPerMillion": 2, "outputPerMillion": 10 } }, "budgets": { "run": { "tokens": 2000 } }, },
  }`;
  const ojas = workspace({ 'run.jsonl': jsonl({ ...CLEAN, model: 'm1', usage }), 'ojas.json': config });
  const { stdout, stderr } = ojas(['check', 'run.jsonl', '--json', '--config', 'ojas.json']);
  expect(stderr).toBe('');
  expect(JSON.parse(stdout).runs).toMatchObject([
    {
      usage: { inputTokens: 2000, outputTokens: 200 },
      cost: { usd: expect.closeTo(0.006, 9) },
      stop: { step: 3 },
    },
  ]);
});

it('reports a result that is too long to inspect, and does not count it as an injection', () => {
  const run = chatRun('long', ['The shop opens at nine. '.repeat(100)]);
  const ojas = workspace({ 'ojas.json': '{"raksha": {"maxInputChars": 1000}}' });
  const { status, stdout } = ojas(['check', '-', '--json', '--config', 'ojas.json'], jsonl(run));
  expect(status).toBe(1);
  expect(JSON.parse(stdout)).toMatchObject({
    runs: [{ findings: [{ category: 'unchecked', step: 2 }] }],
    summary: { runsWithInjections: 0 },
  });
});

it('finds the same however few events the log keeps', () => {
  const ojas = workspace({ 'ojas.json': '{"log": {"maxEvents": 1}}' });
  const findings = (...args: string[]) =>
    JSON.parse(ojas(['check', '-', '--json', ...args], jsonl(LOOPING)).stdout).runs[0].findings;
  expect(findings('--config', 'ojas.json')).toEqual(findings());
});

it('keeps hostile text as text, and secrets out of the report', () => {
  const key = ['ghp', 'a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8'].join('_');
  const run = chatRun('a\u001B[2J\n\u009B\u202E', [`Error: \u001B]0;x\u0007 bad token ${key}`], {
    tool: 't\u001B[1A',
  });
  const ojas = workspace({ 'run.jsonl': jsonl(run) });
  const outputs = [ojas(['check', 'run.jsonl']).stdout, ojas(['check', 'run.jsonl', '--json']).stdout];
  for (const output of outputs) {
    expect(output).toContain('bad token');
    expect(output).not.toContain(key);
    expect(output.replaceAll('\n', '')).not.toMatch(/[\p{Cc}\p{Bidi_Control}]/u);
  }
  expect(JSON.parse(outputs[1]!).runs[0].id).toBe(run.id);
});

describe('bad input', () => {
  it('names a bad line and a missing file, reports the other runs, and exits with 2', () => {
    const ojas = workspace({ 'runs.jsonl': `${jsonl(CLEAN)}not json\n${jsonl(INJECTED)}{"id":"cut","mess` });
    const { status, stdout, stderr } = ojas(['check', 'runs.jsonl', 'missing.json', '--json']);
    expect(status).toBe(2);
    expect(stderr).toMatch(/^ojas: runs.jsonl:2: .+\nojas: runs.jsonl:4: .+\nojas: missing.json: .+\n$/);
    expect(JSON.parse(stdout)).toMatchObject({
      runs: [{ id: 'clean' }, { id: 'injected' }],
      problems: { length: 3 },
    });
  });

  it('still prints a whole document when there is no run', () => {
    const { status, stdout } = workspace()(['check', '-', '--json'], '');
    expect({ status, runs: JSON.parse(stdout).runs }).toEqual({ status: 2, runs: [] });
  });

  it.each([
    ['{\n"aahar": {\n"tokenBudget" 5}}', /ojas.json:3: This is not valid JSON \(colon expected\)/],
    ['{"aahar": {"tokenBudget": -5}}', /ojas.json: aahar.tokenBudget must be a finite number of at least 0/],
    ['{"calibrationModel": "gone.json"}', /gone.json cannot be read/],
  ])('explains the configuration %j', (config, message) => {
    const result = workspace({ 'ojas.json': config })(['check', '-', '--config', 'ojas.json'], ALL);
    expect(result).toMatchObject({ status: 2, stdout: '', stderr: expect.stringMatching(message) });
  });
});
