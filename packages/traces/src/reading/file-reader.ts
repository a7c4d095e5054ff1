import { errorMessage, readUsage } from '@ojas/core';
import { fieldsOf, flagOf, nameOf, recordsOf } from '../formats/fields.js';
import { fromOpenAiMessages } from '../formats/openai-chat.js';
import type { Piece } from '../input/json-splitter.js';
import type { ReadResult } from './read-result.js';

/** Turns the JSON values of one file into runs. */
export class FileReader {
  readonly #file: string;
  #loose: unknown[] = [];

  constructor(file: string) {
    this.#file = file;
  }

  *take(piece: Piece): Generator<ReadResult> {
    const file = this.#file;
    if (piece.type === 'boundary') yield* this.end();
    else if (piece.type === 'problem')
      yield { type: 'problem', problem: { file, line: piece.line, message: piece.message } };
    else if ('role' in fieldsOf(piece.value)) this.#loose.push(piece.value);
    else yield this.#row(piece.value, piece.line);
  }

  *end(): Generator<ReadResult> {
    if (this.#loose.length > 0) yield this.#row({ messages: this.#loose.splice(0) }, 1);
  }

  #row(value: unknown, line: number): ReadResult {
    const file = this.#file;
    const row = fieldsOf(value);
    try {
      const run = fromOpenAiMessages(row.messages as unknown[], nameOf(row.id) ?? `${file}:${line}`);
      for (const message of run.messages)
        if (message.role === 'assistant') message.model ??= nameOf(row.model);
      for (const usage of recordsOf(row.usage)) {
        const message = run.messages[Number(usage.step)];
        if (message) message.usage = readUsage(usage);
      }
      return { type: 'run', run: { ...run, file, line, success: flagOf(row.success) } };
    } catch (error) {
      return { type: 'problem', problem: { file, line, message: errorMessage(error) } };
    }
  }
}
