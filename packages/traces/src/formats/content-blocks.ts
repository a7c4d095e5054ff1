import { isRecord, toText } from '@ojas/core';
import type { RunMessage, ToolCall } from '../run/run.js';
import { contentText } from './content-text.js';
import { type Fields, fieldsOf, flagOf, nameOf } from './fields.js';
import type { Speaker } from './speaker.js';

// Anthropic and OpenTelemetry tag a block with its type. Gemini and Bedrock, whose messages turn up
// inside spans, nest it under a key.
const CALL_TYPE = /(?:^|_)(?:tool_use|tool_call)$/;
const RESULT_TYPE = /(?:^|_)(?:tool_result|tool_call_response)$/;

function callIn(block: Fields): unknown {
  if (CALL_TYPE.test(toText(block.type))) return block;
  return block.function_call ?? block.functionCall ?? block.toolUse;
}

function resultIn(block: Fields): unknown {
  if (RESULT_TYPE.test(toText(block.type))) return block;
  return block.function_response ?? block.functionResponse ?? block.toolResult;
}

/** A call in any provider's spelling. */
export function readToolCall(call: Fields): ToolCall {
  const target = fieldsOf(call.function ?? call.custom ?? call);
  return {
    id: nameOf(call.id ?? call.toolUseId),
    name: nameOf(target.name) ?? 'unknown',
    arguments: toText(target.arguments ?? target.input ?? target.args),
  };
}

function readResult(result: Fields): RunMessage {
  const content = result.content ?? result.response ?? result.result;
  const failed = result.status === 'error' || toText(fieldsOf(content).type).endsWith('_error');
  return {
    role: 'tool',
    name: nameOf(result.name),
    content: contentText(content),
    toolCallId: nameOf(result.tool_use_id ?? result.toolUseId ?? result.id),
    isError: flagOf(result.is_error) ?? (failed || undefined),
  };
}

/** Adds more of the same turn to a message. */
export function extendMessage(message: RunMessage, content: string, calls: readonly ToolCall[] = []): void {
  if (content) message.content = message.content ? `${message.content}\n${content}` : content;
  for (const call of calls) (message.toolCalls ??= []).push(call);
}

/** A message made of blocks. Each tool result becomes a message of its own, in its place. */
export function readBlocks(speaker: Speaker, content: unknown): RunMessage[] {
  if (!Array.isArray(content) || content.length === 0) return [{ ...speaker, content: contentText(content) }];
  const messages: RunMessage[] = [];
  let current: RunMessage | undefined;
  for (const block of content) {
    const result = resultIn(fieldsOf(block));
    if (isRecord(result)) {
      messages.push(readResult(result));
      current = undefined;
      continue;
    }
    if (!current) {
      current = { ...speaker, content: '' };
      messages.push(current);
    }
    const call = callIn(fieldsOf(block));
    if (isRecord(call)) extendMessage(current, '', [readToolCall(call)]);
    else extendMessage(current, contentText(isRecord(block) ? [block] : block));
  }
  return messages;
}
