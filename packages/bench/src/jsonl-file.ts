import { closeSync, mkdirSync, openSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { errorMessage, OjasError } from '@ojas/core';

/** Takes raw rows or transcripts as they come. The file is made, or replaced, at the first line. */
export class JsonlFile {
  readonly #path: string;
  #descriptor: number | undefined;
  #isBegun = false;

  constructor(path: string) {
    this.#path = path;
  }

  write(value: object): void {
    try {
      if (this.#descriptor === undefined) {
        mkdirSync(dirname(this.#path), { recursive: true });
        this.#descriptor = openSync(this.#path, this.#isBegun ? 'a' : 'w', 0o600);
        this.#isBegun = true;
      }
      writeFileSync(this.#descriptor, `${JSON.stringify(value)}\n`);
    } catch (cause) {
      throw new OjasError('INVALID_INPUT', `${this.#path} cannot be written: ${errorMessage(cause)}`, {
        cause,
      });
    }
  }

  close(): void {
    if (this.#descriptor !== undefined) closeSync(this.#descriptor);
    this.#descriptor = undefined;
  }
}
