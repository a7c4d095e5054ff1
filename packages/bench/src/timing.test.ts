import { expect, it } from 'vitest';
import { timeRounds } from './timing.js';

it('rotates the contenders, awaits each, and discards the warm-up', async () => {
  let order = '';
  const a = async () => {
    await Promise.resolve();
    order += 'a';
  };
  const rounds = await timeRounds({ a, b: () => (order += 'b') }, { rounds: 2, warmUpRounds: 1 });
  expect(order).toBe('abbaab');
  expect(rounds).toEqual(Array(2).fill({ a: expect.any(Number), b: expect.any(Number) }));
});
