import { readUsage, toText } from '@ojas/core';
import type { Run, RunMessage } from '../run/run.js';
import { readToolCall } from './content-blocks.js';
import { contentText } from './content-text.js';
import { type Fields, flagOf, invalid, nameOf, recordsOf, timestampOf } from './fields.js';
import { assertMessage, speakerOf } from './speaker.js';

/** Read as chat, another format's message would lose its text or its tool calls without a word. */
function assertChatShape(message: Fields, index: number): void {
  if (message.content === undefined && Array.isArray(message.parts)) {
    throw invalid(`Message ${index} has "parts", where an OpenAI chat message has "content".`);
  }
  const hasToolPart = recordsOf(message.content).some(
    (part) => /^tool[-_](?:call|use|result)$/.test(toText(part.type)) || 'toolUse' in part,
  );
  if (hasToolPart && !Array.isArray(message.tool_calls) && message.tool_call_id === undefined) {
    throw invalid(`Message ${index} has tool use in its "content", where OpenAI chat has "tool_calls".`);
  }
}

export function readChatMessage(message: unknown, index: number): RunMessage {
  assertMessage(message, index);
  assertChatShape(message, index);
  const read: RunMessage = {
    ...speakerOf(message.role, message.name),
    content: contentText(message.content ?? message.refusal),
    timestamp: timestampOf(message.timestamp),
  };
  if (read.role === 'tool') {
    read.toolCallId = nameOf(message.tool_call_id);
    read.isError = flagOf(message.is_error) ?? (message.status === 'error' || undefined);
  } else if (read.role === 'assistant') {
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
