import type { RunMessage, ToolCall } from '../run/run.js';
import { argumentsKey } from './turn-key.js';

/** Bounds the search for a call, however many were never answered. */
const MAX_CANDIDATES = 256;

/** The tool calls of a conversation, and the result of each. */
export class CallLedger {
  readonly #calls: ToolCall[] = [];
  readonly #byId = new Map<string, ToolCall>();
  readonly #results = new Map<ToolCall, RunMessage>();

  /** A call with no id is given one, so that its result stays joined to it. */
  open(calls: readonly ToolCall[] = []): void {
    for (const call of calls) {
      call.id ??= `unnumbered-${this.#byId.size + 1}`;
      this.#byId.set(call.id, call);
    }
    // Searches run backwards, and must meet the latest turn's first call first.
    for (const call of calls.toReversed()) this.#calls.push(call);
  }

  withId(id: string | undefined): ToolCall | undefined {
    return id === undefined ? undefined : this.#byId.get(id);
  }

  /** The open call that an execution carried out: by id, or else by name and arguments, or else by name. */
  findOpen(executed: ToolCall): ToolCall | undefined {
    const open = this.#calls.slice(-MAX_CANDIDATES).filter((call) => !this.#results.has(call));
    const sameId = open.findLast((call) => call.id === executed.id);
    if (sameId) return sameId;
    const named = open.filter((call) => call.name === executed.name);
    const key = argumentsKey(executed.arguments);
    return named.findLast((call) => argumentsKey(call.arguments) === key) ?? named.at(-1);
  }

  resultOf(call: ToolCall): RunMessage | undefined {
    return this.#results.get(call);
  }

  answer(call: ToolCall, result: RunMessage): void {
    result.toolCallId = call.id;
    this.#results.set(call, result);
  }
}
