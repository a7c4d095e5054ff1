import type { Writable } from 'node:stream';
import { printable } from './printable.js';

/** Data, for standard output. The caller has already made any text from outside printable. */
export function print(...lines: string[]): void {
  process.stdout.write(`${lines.join('\n')}\n`);
}

/** One line about the work, for standard error. */
export function warn(message: string): void {
  process.stderr.write(`ojas: ${printable(message)}\n`);
}

/** Waits for a slow reader, or for it to leave. Node would otherwise queue all the output in memory. */
export async function outputDrained(stream: Writable = process.stdout): Promise<void> {
  // A write's callback runs once all before it have been taken, or have failed.
  if (stream.writableNeedDrain) await new Promise((resolve) => stream.write('', resolve));
}
