import { formatCount } from '@ojas/core';
import { Presets, SingleBar } from 'cli-progress';
import { warn } from '../terminal/output.js';

export function formatMegabytes(bytes: number): string {
  return `${formatCount(Math.ceil(bytes / 1e6))} MB`;
}

/** One download's progress, on stderr: a bar on a terminal, and elsewhere one line at the start. */
export class DownloadBar {
  // Unless `linewrap` is set, the library turns the terminal's wrapping off, and Ctrl-C would leave it so.
  readonly #bar = new SingleBar(
    { clearOnComplete: true, linewrap: true, format: '{bar} {percentage}% of {size} | {id}' },
    Presets.legacy,
  );
  #isStarted = false;

  update({ id, doneBytes, totalBytes }: { id: string; doneBytes: number; totalBytes: number }): void {
    if (this.#isStarted) return this.#bar.update(doneBytes);
    this.#isStarted = true;
    const size = formatMegabytes(totalBytes);
    if (process.stderr.isTTY) this.#bar.start(totalBytes, doneBytes, { id, size });
    else warn(`Downloading ${id} (${size}).`);
  }

  clear(): void {
    this.#bar.stop();
  }
}
