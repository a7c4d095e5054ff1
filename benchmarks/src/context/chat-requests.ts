export interface ChatMessage {
  role: string;
  content?: unknown;
  tool_calls?: { id: string; function: { name: string; arguments: string } }[];
  tool_call_id?: string;
}

interface Block {
  type: string;
  id?: string;
  tool_use_id?: string;
  [field: string]: unknown;
}

/** The same conversation as Anthropic takes it: no system role, results as user blocks, roles alternating. */
export function toAnthropic(messages: readonly ChatMessage[]): ChatMessage[] {
  const converted: { role: string; content: Block[] }[] = [];
  for (const { role, content, tool_calls = [], tool_call_id } of messages) {
    const blocks: Block[] = [];
    if (role === 'tool') blocks.push({ type: 'tool_result', tool_use_id: tool_call_id, content });
    else if (content) blocks.push({ type: 'text', text: content });
    for (const { id, function: call } of tool_calls) {
      blocks.push({ type: 'tool_use', id, name: call.name, input: { arguments: call.arguments } });
    }
    if (role === 'system' || blocks.length === 0) continue;
    const speaker = role === 'assistant' ? role : 'user';
    const last = converted.at(-1);
    if (last?.role === speaker) last.content.push(...blocks);
    else converted.push({ role: speaker, content: blocks });
  }
  return converted;
}

/** Chat Completions: not empty, and each call answered once, straight away. */
export function isValidOpenAi(messages: readonly ChatMessage[]): boolean {
  let awaited = new Set<string | undefined>();
  for (const { role, tool_calls = [], tool_call_id } of messages) {
    if (role === 'tool' ? !awaited.delete(tool_call_id) : awaited.size > 0) return false;
    if (role !== 'tool') awaited = new Set(tool_calls.map(({ id }) => id));
  }
  return messages.length > 0 && awaited.size === 0;
}

/** Messages: the user first, roles alternating, and each message answering exactly the calls before it. */
export function isValidAnthropic(messages: readonly ChatMessage[]): boolean {
  const idsIn = (message: ChatMessage | undefined, field: 'id' | 'tool_use_id'): string =>
    ((message?.content ?? []) as Block[])
      .flatMap((block) => block[field] ?? [])
      .sort()
      .join();
  const alternates = messages.every(({ role }, at) => role === (at % 2 === 0 ? 'user' : 'assistant'));
  const paired = [undefined, ...messages].every(
    (message, at) => idsIn(message, 'id') === idsIn(messages[at], 'tool_use_id'),
  );
  return messages.length > 0 && alternates && paired;
}

/** The requests that a run made: the history before each of the model's turns. */
export function requestsOf(messages: readonly ChatMessage[]): ChatMessage[][] {
  return messages.flatMap(({ role }, at) => (role === 'assistant' && at > 0 ? [messages.slice(0, at)] : []));
}
