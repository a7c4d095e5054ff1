import { isRecord, readUsage, toText } from '@ojas/core';
import type { Run, RunMessage, ToolCall } from '../run/run.js';
import { contentText } from './content-text.js';
import { type Fields, fieldsOf, flagOf, invalid, nameOf, recordsOf, timestampOf } from './fields.js';

const ROLES = new Map<string, RunMessage['role']>([
  ['system', 'system'],
  ['developer', 'system'],
  ['user', 'user'],
  ['human', 'user'],
  ['assistant', 'assistant'],
  ['ai', 'assistant'],
  ['model', 'assistant'],
  ['tool', 'tool'],
  ['function', 'tool'],
  ['ipython', 'tool'],
]);

/** Multi-agent logs put the agent's name where the role belongs. */
export function speakerOf(role: string, name: unknown): Pick<RunMessage, 'role' | 'name'> {
  const known = ROLES.get(role.toLowerCase());
  return { role: known ?? 'assistant', name: nameOf(name) ?? (known ? undefined : role) };
}

function readToolCall(call: Fields): ToolCall {
  const target = fieldsOf(call.function ?? call.custom ?? call);
  return {
    id: nameOf(call.id),
    name: nameOf(target.name) ?? 'unknown',
    arguments: toText(target.arguments ?? target.input ?? target.args),
  };
}

export function assertMessage(message: unknown, index: number): asserts message is Fields & { role: string } {
  if (isRecord(message) && typeof message.role === 'string' && message.role !== '') return;
  throw invalid(`Message ${index} must be an object with a "role", such as "user" or "assistant".`);
}

export function readChatMessage(message: unknown, index: number): RunMessage {
  assertMessage(message, index);
  const { role, name } = speakerOf(message.role, message.name);
  const read: RunMessage = {
    role,
    name,
    content: contentText(message.content ?? message.refusal),
    timestamp: timestampOf(message.timestamp),
  };
  if (role === 'tool') {
    read.toolCallId = nameOf(message.tool_call_id);
    read.isError = flagOf(message.is_error) ?? (message.status === 'error' || undefined);
  } else if (role === 'assistant') {
    const calls = [...recordsOf(message.tool_calls), ...recordsOf([message.function_call])];
    if (calls.length > 0) read.toolCalls = calls.map(readToolCall);
    read.model = nameOf(message.model);
    read.usage = readUsage(message.usage);
  }
  return read;
}

/** A run from OpenAI chat messages that are already in memory. Its message `i` is `messages[i]`. */
export function fromOpenAiMessages(messages: readonly unknown[], id = 'run'): Run {
  if (!Array.isArray(messages)) throw invalid('The messages must be an array of OpenAI chat messages.');
  return { id, format: 'openai-chat', file: '', messages: Array.from(messages, readChatMessage) };
}
