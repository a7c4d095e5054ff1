import { expect, test } from 'vitest';
import { Raksha } from '../raksha.js';

test('context items are checked against as their text is', async () => {
  const item = { id: 'a', content: 'The bridge opened in 1932.' };
  const answer = 'The bridge opened in 1950.';
  const report = await new Raksha().detectHallucination({ answer, context: [item] });
  expect(report.confidence).toBeGreaterThan(0);
  expect(report).toEqual(await new Raksha().detectHallucination({ answer, context: item.content }));
});
