import { readUsage, toText } from '@ojas/core';
import type { Run, RunMessage } from '../run/run.js';
import { readToolCall } from './content-blocks.js';
import { contentText } from './content-text.js';
import { type Fields, flagOf, invalid, nameOf, parseEmbedded, recordsOf, timestampOf } from './fields.js';
import { assertMessage, speakerOf } from './speaker.js';

/** JavaScript clients write these names in camel case, and a table's export holds the list as a string. */
export function toolCallsOf(message: Fields): unknown {
  return parseEmbedded(message.tool_calls ?? message.toolCalls);
}

function toolCallIdOf(message: Fields): string | undefined {
  return nameOf(message.tool_call_id ?? message.toolCallId);
}

function isToolPart(part: Fields): boolean {
  return /^tool[-_]?(?:call|use|result|invocation)$/i.test(toText(part.type)) || 'toolUse' in part;
}

/** Read as chat, another format's message would lose its tool calls without a word. */
function assertChatShape(message: Fields, index: number): void {
  if (Array.isArray(toolCallsOf(message)) || toolCallIdOf(message) !== undefined) return;
  const field =
    recordsOf(message.toolInvocations).length > 0
      ? 'toolInvocations'
      : ['content', 'parts'].find((name) => recordsOf(message[name]).some(isToolPart));
  if (field) {
    throw invalid(`Message ${index} has tool use in its "${field}", where OpenAI chat has "tool_calls".`);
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
    read.toolCallId = toolCallIdOf(message);
    read.isError = flagOf(message.is_error ?? message.isError) ?? (message.status === 'error' || undefined);
  } else if (read.role === 'assistant') {
    const calls = [...recordsOf(toolCallsOf(message)), ...recordsOf([message.function_call])];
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
