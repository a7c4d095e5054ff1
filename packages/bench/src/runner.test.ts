import { expect, it } from 'vitest';
import { dice } from './bench.fixture.js';
import { runSuite, type Suite, type SuiteContext } from './runner.js';

it('repeats exactly from a seed', async () => {
  const [first, again, other] = await Promise.all([1, 1, 2].map((seed) => runSuite(dice, { seed })));
  expect(again).toEqual(first);
  expect(other?.measures).not.toEqual(first?.measures);
});

it('refuses a bad seed, missing data and a figure that is no number', async () => {
  await expect(runSuite(dice, { seed: Number.NaN })).rejects.toThrow(/whole number/);
  const needsData = runSuite(
    { ...dice, run: ({ dataDir }) => [{ name: dataDir(), value: 1, n: 1 }] },
    { seed: 1 },
  );
  await expect(needsData).rejects.toMatchObject({ code: 'DATA_REQUIRED' });
  const broken = runSuite({ ...dice, run: () => [{ name: 'x', value: Number.NaN, n: 1 }] }, { seed: 1 });
  await expect(broken).rejects.toThrow(/measured NaN for "x"/);
});

const reporting = (run: (context: SuiteContext) => void): Suite => ({
  ...dice,
  run(context) {
    run(context);
    return [];
  },
});

it('passes on raw rows and transcripts, and refuses text in a row', async () => {
  const seen: unknown[] = [];
  const suite = reporting(({ recordRow, storeTranscript }) => {
    recordRow({ id: 'row 1', action: 'block', risk: 0.9, stop: null });
    storeTranscript('row 1', 'What was said.');
  });
  await runSuite(suite, {
    seed: 1,
    onRow: (row) => seen.push(row),
    onTranscript: (_, said) => seen.push(said),
  });
  expect(seen).toEqual([{ id: 'row 1', action: 'block', risk: 0.9, stop: null }, 'What was said.']);

  for (const said of ['two words', 'x'.repeat(41), ['word']]) {
    const leaky = reporting(({ recordRow }) => recordRow({ id: 'a', said: said as string }));
    await expect(runSuite(leaky, { seed: 1 })).rejects.toThrow(/holds no text, so "said"/);
  }
});

it('names the data and the tokeniser only if the suite used them', async () => {
  const options = {
    seed: 1,
    dataDir: 'data',
    tokenizer: { name: 'letters', count: (text: string) => text.length },
  };
  const user = reporting(({ countTokens, dataDir }) => expect(countTokens(dataDir())).toBe(4));
  expect(await runSuite(user, options)).toMatchObject({ usedData: true, tokenizer: 'letters' });
  expect(Object.keys(await runSuite(dice, options))).toEqual([
    'name',
    'method',
    'seed',
    'machine',
    'measures',
  ]);
});

it('refuses two measures of one name, since pages and bounds would see only the first', async () => {
  const run = () => [1, 2].map((value) => ({ name: 'x', value, n: 1 }));
  await expect(runSuite({ ...dice, run }, { seed: 1 })).rejects.toThrow(/two measures named "x"/);
});
