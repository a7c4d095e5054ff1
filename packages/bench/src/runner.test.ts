import { expect, it } from 'vitest';
import { dice } from './bench.fixture.js';
import { runSuite } from './runner.js';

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
