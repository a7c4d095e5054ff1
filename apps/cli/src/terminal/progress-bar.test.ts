import { afterEach, expect, it, vi } from 'vitest';
import { ProgressBar } from './progress-bar.js';

afterEach(() => vi.restoreAllMocks());

/** What a terminal is sent when the bar is drawn, `elapsedMs` into the work. */
function drawn(share: number | undefined, elapsedMs = 1000): string {
  let text = '';
  const terminal = { isTTY: true, columns: 80, write: (chunk: string) => (text += chunk) };
  vi.spyOn(process, 'stderr', 'get').mockReturnValue(terminal as never);
  const now = vi.spyOn(performance, 'now').mockReturnValue(0);
  const bar = new ProgressBar();
  now.mockReturnValue(elapsedMs);
  bar.update(share, 12);
  const beforeClearing = text;
  bar.clear();
  return beforeClearing;
}

it('stays away from short work', () => {
  expect(drawn(0.5, 100)).toBe('');
});

it('shows a share only where the total is known', () => {
  expect(drawn(0.5)).toContain('50% | 12 runs');
  expect(drawn(undefined)).toContain('12 runs');
  expect(drawn(undefined)).not.toContain('%');
});

it('changes no mode of the terminal, which an interrupt would leave changed', () => {
  expect(drawn(0.5)).not.toContain('\u001B[?');
});
