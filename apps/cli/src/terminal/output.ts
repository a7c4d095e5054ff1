import { printable } from './printable.js';

/** Data, for standard output. The caller has already made any text from outside printable. */
export function print(...lines: string[]): void {
  process.stdout.write(`${lines.join('\n')}\n`);
}

/** One line about the work, for standard error. */
export function warn(message: string): void {
  process.stderr.write(`ojas: ${printable(message)}\n`);
}
