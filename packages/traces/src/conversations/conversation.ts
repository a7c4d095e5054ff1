import { extendMessage } from '../formats/content-blocks.js';
import { type MadeCall, pairCalls } from '../run/pair-calls.js';
import type { RunMessage, ToolCall } from '../run/run.js';
import { CallLedger } from './call-ledger.js';
import { TurnIndex } from './turn-index.js';
import { contentKey } from './turn-key.js';

/**
 * Rebuilds a transcript from calls of a model. Each request repeats the history, perhaps trimmed or
 * respelled, and each message must end up in the transcript once.
 */
export class Conversation {
  readonly messages: RunMessage[] = [];
  readonly #turns = new TurnIndex();
  readonly #calls = new CallLedger();
  /** For each prompt, the turns that it has followed: "yes" after a new turn is a new message. */
  readonly #prompts = new Map<number, Set<RunMessage | undefined>>();
  readonly #strayResults = new Set<string>();
  readonly #latestTurnOf = new Map<string | undefined, RunMessage>();
  #latestTurn: RunMessage | undefined;

  /** Adds what is new in a request. With `isDelta`, the server held the history and all of it is new. */
  addInput(input: readonly RunMessage[], isDelta = false): void {
    const known = isDelta ? new Map<RunMessage, RunMessage>() : this.#turns.match(input);
    const pairs = pairCalls(input);
    const lastTurnAt = input.findLastIndex((message) => message.role === 'assistant');
    let previous = isDelta ? this.#latestTurn : undefined;
    let followsNewTurn = false;

    for (const [index, message] of input.entries()) {
      if (message.role === 'tool') this.#addResult(message, this.#callOf(message, pairs.get(index), known));
      else if (message.role === 'assistant') {
        previous = known.get(message) ?? this.#addTurn(message);
        followsNewTurn = previous === message;
      } else {
        this.#addPrompt(message, previous, message.role === 'user' && (index > lastTurnAt || followsNewTurn));
      }
    }
  }

  addOutput(output: readonly RunMessage[]): void {
    for (const message of output) {
      if (message.role === 'assistant') this.#addTurn(message);
      else if (message.role === 'tool') this.#addResult(message, this.#calls.withId(message.toolCallId));
      else this.messages.push(message);
    }
  }

  /** Adds a tool's execution. If no turn is known to have asked for it, the agent's latest turn did. */
  addExecution(executed: ToolCall, result: RunMessage, agent: string | undefined): void {
    const call = this.#calls.findOpen(executed) ?? executed;
    if (call === executed) {
      const turn =
        this.#latestTurnOf.get(agent) ??
        this.#latestTurn ??
        this.#addTurn({ role: 'assistant', name: agent, content: '' });
      extendMessage(turn, '', [call]);
      this.#calls.open([call]);
    }
    this.#addResult(result, call);
  }

  #addTurn(turn: RunMessage): RunMessage {
    this.#turns.add(turn);
    this.#calls.open(turn.toolCalls);
    this.#latestTurnOf.set(turn.name, turn);
    this.#latestTurn = turn;
    this.messages.push(turn);
    return turn;
  }

  /** Unless its place is certain, a prompt is new only if its text is: trimming moves old ones. */
  #addPrompt(prompt: RunMessage, previous: RunMessage | undefined, isPlaced: boolean): void {
    const key = contentKey(prompt);
    const followed = this.#prompts.get(key) ?? new Set();
    if (isPlaced ? followed.has(previous) : followed.size > 0) return;
    this.#prompts.set(key, followed.add(previous));
    this.messages.push(prompt);
  }

  #callOf(
    result: RunMessage,
    made: MadeCall | undefined,
    known: Map<RunMessage, RunMessage>,
  ): ToolCall | undefined {
    if (!made) return this.#calls.withId(result.toolCallId);
    const turn = known.get(made.caller) ?? made.caller;
    return turn.toolCalls?.[made.caller.toolCalls?.indexOf(made.call) ?? 0];
  }

  #addResult(result: RunMessage, call: ToolCall | undefined): void {
    const earlier = call && this.#calls.resultOf(call);
    if (earlier) {
      // A tool's span may omit the result that the next request shows.
      earlier.content ||= result.content;
      earlier.isError ??= result.isError;
      return;
    }
    if (call) this.#calls.answer(call, result);
    else {
      const key = `${result.toolCallId} ${contentKey(result)}`;
      if (this.#strayResults.has(key)) return;
      this.#strayResults.add(key);
    }
    this.messages.push(result);
  }
}
