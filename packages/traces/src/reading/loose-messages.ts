import { type Fields, nameOf } from '../formats/fields.js';

export interface MessageGroup {
  id: string | undefined;
  messages: Fields[];
  line: number;
}

const CONVERSATION_FIELDS = [
  'session_id',
  'sessionId',
  'conversation_id',
  'conversationId',
  'thread_id',
  'threadId',
];

/**
 * Messages that stand by themselves: the elements of an array, or one a line. They are one run, unless the first
 * names its conversation, as the rows of a table do. Then each joins the one that it names, or else the latest.
 */
export class LooseMessages {
  readonly #groups = new Map<string | undefined, MessageGroup>();
  #field: string | undefined;
  #latest: MessageGroup | undefined;

  add(message: Fields, line: number): void {
    if (!this.#latest) this.#field = CONVERSATION_FIELDS.find((field) => nameOf(message[field]));
    const id = (this.#field && nameOf(message[this.#field])) ?? this.#latest?.id;
    this.#latest = this.#groups.get(id) ?? { id, messages: [], line };
    this.#latest.messages.push(message);
    this.#groups.set(id, this.#latest);
  }

  drain(): MessageGroup[] {
    const groups = [...this.#groups.values()];
    this.#groups.clear();
    this.#latest = undefined;
    return groups;
  }
}
