import type { RunMessage } from '../run/run.js';
import { callIdsKey, contentKey } from './turn-key.js';

/** Recognises the model's earlier turns when a request sends them back as history. */
export class TurnIndex {
  readonly #turns = new Map<string, RunMessage[]>();

  add(turn: RunMessage): void {
    const content = contentKey(turn);
    const ids = callIdsKey(turn);
    for (const key of [`content ${content}`, ids === undefined ? `unnumbered ${content}` : `ids ${ids}`]) {
      const turns = this.#turns.get(key);
      if (turns) turns.push(turn);
      else this.#turns.set(key, [turn]);
    }
  }

  /** The known turn behind each one in a history. Histories are trimmed at the front, so ends are aligned. */
  match(history: readonly RunMessage[]): Map<RunMessage, RunMessage> {
    const matches = new Map<RunMessage, RunMessage>();
    const taken = new Map<string, number>();
    for (const message of history.toReversed()) {
      if (message.role !== 'assistant') continue;
      const key = this.#keyFor(message);
      const nth = (taken.get(key) ?? 0) + 1;
      taken.set(key, nth);
      const known = this.#turns.get(key)?.at(-nth);
      if (known) matches.set(message, known);
    }
    return matches;
  }

  /** Equal calls under different ids are a repeat, so content decides only where one side has no ids. */
  #keyFor(message: RunMessage): string {
    const ids = callIdsKey(message);
    if (ids === undefined) return `content ${contentKey(message)}`;
    return this.#turns.has(`ids ${ids}`) ? `ids ${ids}` : `unnumbered ${contentKey(message)}`;
  }
}
