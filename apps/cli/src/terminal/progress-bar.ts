import { counted } from '@ojas/core';
import progress, { type Options, type Params, Presets, SingleBar } from 'cli-progress';

const QUIET_MS = 500;
const REDRAW_MS = 100;

function format(options: Options, _: Params, { share, runs }: { share?: number; runs: number }): string {
  const count = counted(runs, 'run');
  if (share === undefined) return count;
  return `${progress.Format.BarFormat(share, options)} ${Math.floor(100 * share)}% | ${count}`;
}

/**
 * A bar on stderr, shown only on a terminal and only once the work has proved long. The caller clears it
 * before other output. Where the size of the work is unknown, it shows only the count.
 */
export class ProgressBar {
  // Unless `linewrap` is set, the library turns the terminal's wrapping off, and Ctrl-C would leave it so.
  readonly #bar = new SingleBar({ clearOnComplete: true, linewrap: true, format }, Presets.legacy);
  #nextDrawMs = performance.now() + QUIET_MS;

  update(share: number | undefined, runs: number): void {
    if (!process.stderr.isTTY || performance.now() < this.#nextDrawMs) return;
    this.#nextDrawMs = performance.now() + REDRAW_MS;
    this.#bar.start(1, share ?? 0, { share, runs });
  }

  clear(): void {
    this.#bar.stop();
  }
}
