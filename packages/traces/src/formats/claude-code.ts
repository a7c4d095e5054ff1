import type { RunMessage } from '../run/run.js';
import { readAnthropicMessage } from './anthropic.js';
import { extendMessage } from './content-blocks.js';
import { type Fields, fieldsOf, invalid, nameOf, timestampOf } from './fields.js';
import { hasRole } from './speaker.js';
import type { Transcript } from './transcript.js';

/** Bookkeeping lines that name no session. */
const SESSIONLESS = /^(?:summary|file-history-\w+)$/;

export function sessionIdOf(entry: Fields): string | undefined {
  return nameOf(entry.sessionId ?? entry.session_id);
}

/** A line of a saved transcript, or of `--output-format stream-json`. */
export function isClaudeCodeEntry(entry: Fields): boolean {
  if (typeof entry.type !== 'string' || 'role' in entry) return false;
  return sessionIdOf(entry) !== undefined || SESSIONLESS.test(entry.type) || hasRole(entry.message);
}

export function holdsMessage(entry: Fields): boolean {
  return entry.type === 'user' || entry.type === 'assistant';
}

function subagentOf(entry: Fields): string | undefined {
  const id = nameOf(entry.agentId ?? entry.parent_tool_use_id);
  if (entry.isSidechain !== true && !entry.parent_tool_use_id) return undefined;
  return id === undefined ? 'subagent' : `subagent-${id}`;
}

/** The messages of one Claude Code session, side chains included. */
export class ClaudeCodeSession {
  readonly #id: string | undefined;
  readonly #messages: RunMessage[] = [];
  readonly #seenLines = new Set<string>();
  readonly #turnsById = new Map<string, RunMessage>();
  readonly #chains = new Set<string | undefined>();

  constructor(id: string | undefined) {
    this.#id = id;
  }

  add(entry: Fields): void {
    if (!hasRole(entry.message)) throw invalid('The entry must have a "message" with a "role".');
    // A resumed session writes earlier lines again.
    const uuid = nameOf(entry.uuid);
    if (uuid !== undefined && this.#seenLines.has(uuid)) return;
    if (uuid !== undefined) this.#seenLines.add(uuid);

    const subagent = subagentOf(entry);
    this.#chains.add(subagent);
    for (const message of readAnthropicMessage(entry.message, 0)) {
      message.timestamp = timestampOf(entry.timestamp);
      if (message.role === 'assistant') this.#addTurn({ ...message, name: subagent }, entry);
      else this.#messages.push(message);
    }
  }

  /** One API message is written a block a line, and each line repeats the usage as it then stood. */
  #addTurn(part: RunMessage, entry: Fields): void {
    const id = nameOf(fieldsOf(entry.message).id);
    const turn = id === undefined ? undefined : this.#turnsById.get(id);
    if (!turn) {
      if (entry.isApiErrorMessage === true) part.isError = true;
      if (id !== undefined) this.#turnsById.set(id, part);
      this.#messages.push(part);
      return;
    }
    extendMessage(turn, part.content, part.toolCalls);
    if (part.usage && part.usage.outputTokens >= (turn.usage?.outputTokens ?? 0)) turn.usage = part.usage;
    // Calls start once they are written, so a result is timed from the turn's last line.
    if (this.#messages.at(-1) === turn) turn.timestamp = part.timestamp ?? turn.timestamp;
  }

  finish(): Transcript {
    // A subagent's own file carries the session id of its parent.
    const [chain] = this.#chains;
    const id = this.#id && chain && this.#chains.size === 1 ? `${this.#id}/${chain}` : this.#id;
    return { id, format: 'claude-code', messages: this.#messages };
  }
}
