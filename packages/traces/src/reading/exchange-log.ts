import { Conversation } from '../conversations/conversation.js';
import { callIdsKey, contentKey } from '../conversations/turn-key.js';
import { type Exchange, readExchange } from '../formats/exchange.js';
import { type Fields, nameOf } from '../formats/fields.js';
import type { Transcript } from '../formats/transcript.js';
import type { RunFormat, RunMessage } from '../run/run.js';
import { type Assembly, OpenRuns, type RunSink } from './open-runs.js';

interface Thread extends Assembly {
  conversation: Conversation;
  format: RunFormat;
  keys: Set<string>;
}

/**
 * Names for the point that a history has reached, surest first. Any one of its opening, its last turn and
 * the message before that turn may have been trimmed or rewritten by the time that it is sent again.
 */
function historyKeys(history: readonly RunMessage[]): string[] {
  const turnAt = history.findLastIndex((message) => message.role === 'assistant');
  const last = history[turnAt];
  if (!last) return [];
  const opening = `opening ${contentKey(history.find((message) => message.role === 'user'))}`;
  const before = `before ${contentKey(history[turnAt - 1])}`;
  const turn = `turn ${contentKey(last)} ${callIdsKey(last)}`;
  return [
    `${opening} ${before} ${turn}`,
    `${before} ${turn}`,
    `${opening} ${turn}`,
    `${opening} ${before} ${turnAt}`,
  ];
}

function retryKey(input: readonly RunMessage[]): string {
  return `retry ${input.length} ${contentKey(input[0])} ${contentKey(input.at(-1))}`;
}

/** Sorts logged requests and responses into conversations, which a busy log interleaves. */
export class ExchangeLog {
  readonly #open: OpenRuns<Thread, Thread>;
  readonly #threads = new Map<string, Thread>();

  constructor(maxOpenRuns: number, sink: RunSink) {
    this.#open = new OpenRuns(maxOpenRuns, sink);
  }

  add(record: Fields, line: number): void {
    const exchange = readExchange(record);
    const { input, output, continues, responseId } = exchange;
    const clues = continues ? [`id ${continues}`] : [...historyKeys(input), retryKey(input)];
    const thread =
      clues.map((key) => this.#threads.get(key)).find(Boolean) ??
      this.#start(exchange, nameOf(record.custom_id ?? record.id));
    this.#open.touch(thread, line, () => thread);

    // Keys are taken first, as the conversation gives ids to calls that have none.
    const failed = output[0]?.isError ?? output.length === 0;
    const keys = failed ? [retryKey(input)] : historyKeys([...input, ...output]);
    for (const id of [responseId, continues]) if (id) keys.push(`id ${id}`);
    if (!failed) this.#threads.delete(retryKey(input));
    for (const key of keys) {
      this.#threads.set(key, thread);
      thread.keys.add(key);
    }

    if (!failed) thread.format = exchange.format;
    thread.conversation.addInput(input, continues !== undefined);
    thread.conversation.addOutput(output);
  }

  finish(): void {
    this.#open.finish();
  }

  #start({ format }: Exchange, id: string | undefined): Thread {
    const finish = (): Transcript => {
      for (const key of thread.keys) if (this.#threads.get(key) === thread) this.#threads.delete(key);
      return { id, format: thread.format, messages: thread.conversation.messages };
    };
    const thread: Thread = { conversation: new Conversation(), format, keys: new Set(), finish };
    return thread;
  }
}
