import {
  callsIn,
  hasThinking,
  hasToolUse,
  isPartOfTurn,
  type Message,
  resultsIn,
  withoutResults,
} from './message.js';

/** A text that was cut out of a tool result. */
export interface ResultCut {
  original: string;
  tool: string | undefined;
  tokens: number;
  originalTokens: number;
}

export interface Entry {
  /** Its place in the caller's list. */
  index: number;
  /** The message as given, and as it now stands. */
  given: Message;
  message: Message;
  tokens: number;
  cuts: ResultCut[];
}

/** What stays or goes as one. A `step` is the model's turn: its reasoning, its calls and all their results. */
export interface Turn {
  kind: 'system' | 'user' | 'step';
  entries: Entry[];
}

/** Whether every call has exactly one result. */
function isAnswered({ entries }: Turn): boolean {
  const calls = entries.flatMap(({ message }) => callsIn(message));
  const results = entries.flatMap(({ message }) => resultsIn(message));
  const answered = new Set(results);
  const endsInReasoning = entries.at(-1)?.message.type === 'reasoning';
  return !endsInReasoning && calls.length === results.length && calls.every(({ id }) => answered.has(id));
}

/** Responses items make up one turn, and so do Anthropic's messages in a row, which streams leave one to a block. */
function continues(last: Message, next: Message): boolean {
  if (resultsIn(last).length > 0) return false;
  return isPartOfTurn(last) || isPartOfTurn(next) || hasThinking(last) || hasToolUse(last);
}

function kindOf(message: Message): Turn['kind'] {
  if (message.role === 'system' || message.role === 'developer') return 'system';
  return message.role === 'assistant' || isPartOfTurn(message) ? 'step' : 'user';
}

export type Recount = (message: Message) => number;

/** What the user wrote beside tool results, as a turn of its own. */
export function userPartOf(entry: Entry, recount: Recount): Turn[] {
  const message = withoutResults(entry.message);
  if (!message) return [];
  return [
    { kind: 'user', entries: [{ ...entry, given: message, message, tokens: recount(message), cuts: [] }] },
  ];
}

/**
 * Groups a conversation into turns. A call without its result, or a result without its call, would make the
 * provider refuse the request, so it is left out; what a user wrote beside such a result stays.
 */
export function groupTurns(entries: readonly Entry[], recount: Recount): Turn[] {
  const turns: Turn[] = [];
  // Counted, because some gateways give every call of a turn the same id.
  const awaited = new Map<unknown, number>();

  for (const entry of entries) {
    const { message } = entry;
    const step = turns.at(-1)?.kind === 'step' ? turns.at(-1) : undefined;
    const results = resultsIn(message);
    if (results.length > 0) {
      if (step && results.some((id) => awaited.get(id))) step.entries.push(entry);
      else turns.push(...userPartOf(entry, recount));
      for (const id of results) awaited.set(id, Math.max(0, (awaited.get(id) ?? 0) - 1));
      continue;
    }
    const kind = kindOf(message);
    const last = step?.entries.at(-1)?.message;
    if (step && kind === 'step' && continues(last as Message, message)) step.entries.push(entry);
    else {
      turns.push({ kind, entries: [entry] });
      awaited.clear();
    }
    for (const { id } of callsIn(message)) awaited.set(id, (awaited.get(id) ?? 0) + 1);
  }
  return turns.flatMap((turn) =>
    isAnswered(turn) ? turn : turn.entries.flatMap((entry) => userPartOf(entry, recount)),
  );
}
