import type { RunMessage, ToolCall } from './run.js';

export interface MadeCall {
  call: ToolCall;
  caller: RunMessage;
}

/** The calls of one turn that share an id or a name, and how many of them have been taken. */
interface Queue {
  calls: MadeCall[];
  next: number;
}

function keysOfCall({ id, name }: ToolCall): string[] {
  const byId = id === undefined ? ['unnumbered', `unnumbered ${name}`] : [`id ${id}`];
  return [...byId, 'any', `any ${name}`];
}

/** A result with an id never takes a call that has another. */
function keysOfResult({ toolCallId, name }: RunMessage): string[] {
  const named = name === undefined ? '' : ` ${name}`;
  return toolCallId === undefined ? [`any${named}`] : [`id ${toolCallId}`, `unnumbered${named}`];
}

/**
 * The call that each tool message answers, by step. Some models give every call the same id, or none, so
 * a result takes the first open call of the latest turn that used its id, or else its tool's name.
 */
export function pairCalls(messages: readonly RunMessage[]): Map<number, MadeCall> {
  const queues = new Map<string, Queue>();
  const answered = new Set<MadeCall>();
  const pairs = new Map<number, MadeCall>();

  function enqueue(key: string, made: MadeCall): void {
    const queue = queues.get(key);
    if (queue?.calls[0]?.caller === made.caller) queue.calls.push(made);
    else queues.set(key, { calls: [made], next: 0 });
  }

  function take(keys: readonly string[]): MadeCall | undefined {
    for (const queue of keys.map((key) => queues.get(key))) {
      while (queue && queue.next < queue.calls.length) {
        const made = queue.calls[queue.next++];
        if (made && !answered.has(made)) return made;
      }
    }
    return undefined;
  }

  for (const [step, message] of messages.entries()) {
    for (const call of message.toolCalls ?? []) {
      const made = { call, caller: message };
      for (const key of keysOfCall(call)) enqueue(key, made);
    }
    if (message.role !== 'tool') continue;
    const made = take(keysOfResult(message));
    if (!made) continue;
    answered.add(made);
    pairs.set(step, made);
  }
  return pairs;
}
