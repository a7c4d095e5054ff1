import { isRecord, OjasError, parseInput } from '@ojas/core';
import * as z from 'zod';

/** A message of OpenAI's Chat Completions or Anthropic's Messages, or an item of OpenAI's Responses. */
export type Message = Readonly<Record<string, unknown>>;

export interface ToolCall {
  id: unknown;
  name: string | undefined;
}

const listSchema = z.array(z.unknown());
/** Stands in for the id that calls lacked before OpenAI had tools. */
const LEGACY_CALL_ID = 'function_call';

function faultIn(message: unknown): string | undefined {
  if (!isRecord(message) || typeof (message.role ?? message.type) !== 'string') {
    return 'must be an object with a role or a type';
  }
  // A shape that we cannot pair up would otherwise lose every result as unpaired.
  const unknownShape = message.role === 'tool' && typeof message.tool_call_id !== 'string';
  return unknownShape ? 'has the role "tool" and needs a tool_call_id' : undefined;
}

export function assertMessages(messages: unknown): asserts messages is readonly Message[] {
  for (const [index, message] of parseInput('Messages', listSchema, messages).entries()) {
    const fault = faultIn(message);
    if (fault)
      throw new OjasError('INVALID_INPUT', `Message at index ${index} ${fault}.`, { details: { index } });
  }
}

export function recordsIn(list: unknown): Message[] {
  return Array.isArray(list) ? list.filter(isRecord) : [];
}

function nameOf(value: unknown): string | undefined {
  return isRecord(value) && typeof value.name === 'string' ? value.name : undefined;
}

function itemType({ role, type }: Message): string {
  return role === undefined ? String(type) : '';
}

export function isResultBlock(block: unknown): block is Message {
  return isRecord(block) && block.type === 'tool_result';
}

/** The field that holds the result, if the whole message is one tool result. */
export function resultField(message: Message): 'content' | 'output' | undefined {
  if (message.role === 'tool' || message.role === 'function') return 'content';
  return itemType(message).endsWith('_call_output') ? 'output' : undefined;
}

/** A Responses item, such as reasoning or a call, that is only part of the model's turn. */
export function isPartOfTurn(message: Message): boolean {
  return message.role === undefined && resultField(message) === undefined;
}

export function hasThinking(message: Message): boolean {
  return recordsIn(message.content).some(({ type }) => type === 'thinking' || type === 'redacted_thinking');
}

export function hasToolUse(message: Message): boolean {
  return recordsIn(message.content).some(({ type }) => type === 'tool_use');
}

export function callsIn(message: Message): ToolCall[] {
  if (itemType(message).endsWith('_call') && 'call_id' in message)
    return [{ id: message.call_id, name: nameOf(message) }];
  if (isRecord(message.function_call)) return [{ id: LEGACY_CALL_ID, name: nameOf(message.function_call) }];
  return [
    ...recordsIn(message.tool_calls).map((call) => ({
      id: call.id,
      name: nameOf(call.function ?? call.custom),
    })),
    ...recordsIn(message.content)
      .filter(({ type }) => type === 'tool_use')
      .map((block) => ({ id: block.id, name: nameOf(block) })),
  ];
}

/** The ids of the calls that a message answers. */
export function resultsIn(message: Message): unknown[] {
  if (message.role === 'function') return [LEGACY_CALL_ID];
  if (resultField(message)) return [message.tool_call_id ?? message.call_id];
  return recordsIn(message.content)
    .filter(isResultBlock)
    .map((block) => block.tool_use_id);
}

/** What the user wrote beside tool results, as a message of its own. */
export function withoutResults(message: Message): Message | undefined {
  if (message.role !== 'user') return undefined;
  const content = recordsIn(message.content).filter((block) => !isResultBlock(block));
  return content.length > 0 ? { ...message, content } : undefined;
}

function isTextPart(part: unknown): part is Message & { text: string } {
  return isRecord(part) && typeof part.text === 'string';
}

/** A result's text parts are rewritten as one, or a thousand small ones would never be cut. */
function rewriteResult(result: unknown, rewrite: (text: string) => string): unknown {
  if (typeof result === 'string') return rewrite(result);
  if (!Array.isArray(result)) return result;
  const whole = result
    .filter(isTextPart)
    .map((part) => part.text)
    .join('\n');
  const text = rewrite(whole);
  if (text === whole) return result;
  // The last part is the one that may carry a cache breakpoint.
  const last = result.findLastIndex(isTextPart);
  return result.flatMap((part, at) => (at === last ? { ...part, text } : isTextPart(part) ? [] : part));
}

/** A copy with the text of each tool result rewritten, or the message itself if none changed. */
export function mapResultTexts(
  message: Message,
  rewrite: (text: string, callId: unknown) => string,
): Message {
  const update = (owner: Message, field: string, value: unknown): Message =>
    value === owner[field] ? owner : { ...owner, [field]: value };
  const rewriteField = (owner: Message, field: string, callId: unknown): Message =>
    update(
      owner,
      field,
      rewriteResult(owner[field], (text) => rewrite(text, callId)),
    );

  const field = resultField(message);
  if (field) return rewriteField(message, field, resultsIn(message)[0]);
  const given: unknown[] = Array.isArray(message.content) ? message.content : [];
  const content = given.map((block) =>
    isResultBlock(block) ? rewriteField(block, 'content', block.tool_use_id) : block,
  );
  return content.some((block, at) => block !== given[at]) ? { ...message, content } : message;
}
