import { expect, it } from 'vitest';
import { shareMeasure } from './measure.js';
import { renderMarkdown } from './render-markdown.js';

it('prints each figure with its interval, sample size and target', () => {
  const measures = [
    shareMeasure('Caught', 81, 263, { atLeast: 0.9 }),
    { name: 'a|b', value: 51_234.5, unit: 'traces/s', n: 9, bar: { atLeast: 50_000 } },
    shareMeasure('Empty', 0, 0),
  ];
  const page = renderMarkdown({ name: 's', method: 'How.', seed: 1, machine: 'A laptop', measures });
  expect(page).toContain('| Caught | 30.8% | 25.5% to 36.6% | 263 | at least 90%: **missed** |');
  expect(page).toContain('| a\\|b | 51,235 traces/s |  | 9 | at least 50,000: met |');
  expect(page).toContain('| Empty | unknown |  | 0 |  |');
});
