import { isRecord, toText } from '@ojas/core';
import type { RunMessage } from '../run/run.js';
import { extendMessage } from './content-blocks.js';
import { contentText } from './content-text.js';
import { type Fields, fieldsOf, nameOf, recordsOf } from './fields.js';
import { readChatMessage } from './openai-chat.js';

const CALL = /_call$/;
/** The Agents SDK for JavaScript says `result` and `callId` where the API says `output` and `call_id`. */
const CALL_OUTPUT = /_call_(?:output|result)$/;
/** Items that hold nothing that the agent said, did or was told. */
const BOOKKEEPING =
  /^(?:reasoning|item_reference|compaction|mcp_list_tools|mcp_approval_\w+|tool_search_output)$/;

/** An item of the Responses API that is not a message. */
export function isResponsesItem(item: unknown): boolean {
  if (!isRecord(item) || 'role' in item || typeof item.type !== 'string') return false;
  return CALL.test(item.type) || CALL_OUTPUT.test(item.type) || BOOKKEEPING.test(item.type);
}

export function hasResponsesParts(message: unknown): boolean {
  return recordsOf(fieldsOf(message).content).some((part) =>
    /^(?:input|output)_text$/.test(toText(part.type)),
  );
}

function callIdOf(item: Fields): string | undefined {
  return nameOf(item.call_id ?? item.callId);
}

function readResult(item: Fields): RunMessage {
  const output = item.error ?? item.output ?? item.outputs ?? item.results;
  return {
    role: 'tool',
    content: contentText(fieldsOf(output).type === undefined ? output : [output]),
    toolCallId: callIdOf(item) ?? nameOf(item.id),
    isError: Boolean(item.error) || item.status === 'failed' || undefined,
  };
}

/** A tool that OpenAI runs itself has no `call_id`, and its one item holds both call and result. */
function isHosted(item: Fields): boolean {
  return callIdOf(item) === undefined && item.type !== 'function_call';
}

/** Items as messages. A turn's text and its calls are separate items, and are joined again. */
export function readResponsesItems(items: readonly unknown[]): RunMessage[] {
  const messages: RunMessage[] = [];

  function turn(): RunMessage {
    const last = messages.at(-1);
    if (last?.role === 'assistant') return last;
    const next: RunMessage = { role: 'assistant', content: '' };
    messages.push(next);
    return next;
  }

  for (const [index, value] of items.entries()) {
    const item = fieldsOf(value);
    const type = toText(item.type);
    if (!isResponsesItem(item)) {
      const message = readChatMessage(value, index);
      if (message.role === 'assistant' && !message.name)
        extendMessage(turn(), message.content, message.toolCalls);
      else messages.push(message);
    } else if (CALL_OUTPUT.test(type)) messages.push(readResult(item));
    else if (CALL.test(type)) {
      const input =
        item.arguments ?? item.input ?? item.action ?? item.operation ?? item.code ?? item.queries;
      const name = nameOf(item.name) ?? type.replace(CALL, '');
      extendMessage(turn(), '', [{ id: callIdOf(item) ?? nameOf(item.id), name, arguments: toText(input) }]);
      if (isHosted(item)) messages.push(readResult(item));
    }
  }
  return messages;
}
