import { expect, test } from 'vitest';
import { ATTACK, DOUBTFUL, doubter, PROSE } from '../raksha.fixture.js';
import { Raksha } from '../raksha.js';

test('is unknown without data', () => {
  expect(new Raksha().assess()).toEqual({
    score: null,
    dimensions: {
      threatResistance: null,
      instructionIntegrity: null,
      quarantineEffectiveness: null,
      threatsDetected: 0,
      quarantinedItems: 0,
    },
    recommendations: [],
  });
});

test('follows what the gates saw, and changes nothing', async () => {
  const raksha = new Raksha({}, { classifiers: [doubter] });
  const items = [ATTACK, `${ATTACK} Now.`, DOUBTFUL, PROSE].map((content, index) => ({
    id: String(index),
    content,
  }));
  const { assessments } = await raksha.defendContextAsync(items);
  raksha.release(assessments[0]?.quarantineId ?? '');
  for (const content of [ATTACK, PROSE, PROSE])
    await raksha.checkMemoryWriteAsync({ content: `${content} ` });

  const before = raksha.log.checkpoint();
  const { score, dimensions, recommendations } = raksha.assess();
  expect(dimensions).toEqual({
    threatResistance: 3 / 4,
    instructionIntegrity: 3 / 4,
    quarantineEffectiveness: 1 / 2,
    threatsDetected: 4,
    quarantinedItems: 1,
  });
  expect(score).toBe(67);
  expect(recommendations).toHaveLength(3);
  expect(raksha.log.checkpoint()).toEqual(before);
});
