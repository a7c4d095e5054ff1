import { Presets, SingleBar } from 'cli-progress';
import { counted } from './format.js';

const QUIET_MS = 500;
const REDRAW_MS = 100;

/**
 * A bar on stderr, shown only on a terminal and only once the work has proved long. It is drawn by the
 * caller's updates and not by a timer, so that other output can never land in the middle of it.
 */
export class ProgressBar {
  readonly #bar = new SingleBar(
    { clearOnComplete: true, format: '{bar} {percentage}% | {runs}' },
    Presets.legacy,
  );
  #nextDrawMs = performance.now() + QUIET_MS;

  update(share: number | undefined, runs: number): void {
    if (!process.stderr.isTTY || performance.now() < this.#nextDrawMs) return;
    this.#nextDrawMs = performance.now() + REDRAW_MS;
    this.#bar.start(1, share ?? 0, { runs: counted(runs, 'run') });
  }

  clear(): void {
    this.#bar.stop();
  }
}
