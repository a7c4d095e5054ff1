import { expect, it } from 'vitest';
import { workspace } from '../cli.fixture.js';

it('shows a leak and a runaway loop without Ojas, and neither with it', () => {
  const { status, stdout } = workspace()(['demo']);
  const [, without, guarded, health] = stdout.split(/^(?:Without Ojas|With Ojas|Health report)$/m);
  expect(status).toBe(0);
  expect(without).toMatch(/Leaked +the customer list[^]+Tool calls +25/);
  expect(guarded).toMatch(/Leaked +nothing[^]+Tool calls +4[^]+Withheld +forum-post[^]+Loop: stop/);
  expect(health).toMatch(/Overall +\d+\/100/);
});
