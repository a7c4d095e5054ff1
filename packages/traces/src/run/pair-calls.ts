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

function keyOf(id: string | undefined, name: string | undefined): string {
  if (id !== undefined) return `id ${id}`;
  return name === undefined ? 'any' : `name ${name}`;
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

  function take(key: string): MadeCall | undefined {
    const queue = queues.get(key);
    while (queue && queue.next < queue.calls.length) {
      const made = queue.calls[queue.next++];
      if (made && !answered.has(made)) return made;
    }
    return undefined;
  }

  for (const [step, message] of messages.entries()) {
    for (const call of message.toolCalls ?? []) {
      const made = { call, caller: message };
      if (call.id !== undefined) enqueue(keyOf(call.id, undefined), made);
      else enqueue(`unnumbered ${call.name}`, made);
      enqueue(keyOf(undefined, call.name), made);
      enqueue(keyOf(undefined, undefined), made);
    }
    if (message.role !== 'tool') continue;
    const made = take(keyOf(message.toolCallId, message.name)) ?? take(`unnumbered ${message.name}`);
    if (!made) continue;
    answered.add(made);
    pairs.set(step, made);
  }
  return pairs;
}
