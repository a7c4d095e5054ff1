import { isRecord, toText } from '@ojas/core';
import { extendMessage, readBlocks, readToolCall } from '../formats/content-blocks.js';
import { contentText } from '../formats/content-text.js';
import { type Fields, fieldsOf, nameOf, parseEmbedded, recordsOf } from '../formats/fields.js';
import { isResponsesItem, readResponsesItems } from '../formats/openai-responses.js';
import { hasRole, speakerOf } from '../formats/speaker.js';
import type { RunMessage, ToolCall } from '../run/run.js';
import { NAMES } from './attribute-names.js';
import { firstOf, listAt } from './attributes.js';
import type { SpanEvent } from './span.js';

type Side = 'user' | 'assistant';

/** Attributes hold only strings, so a list of blocks arrives as JSON. So does data, which must stay as it is. */
function blocksOrText(content: unknown): unknown {
  const parsed = parseEmbedded(content);
  const first = fieldsOf(Array.isArray(parsed) ? parsed[0] : undefined);
  const isBlocks =
    /^(?:text|image|thinking|tool_)/.test(toText(first.type)) ||
    /^(?:text|toolUse|toolResult)$/.test(Object.keys(first).join());
  return isBlocks ? parsed : content;
}

function readCall(call: Fields): ToolCall {
  return readToolCall({ name: call['function.name'], arguments: call['function.arguments'], ...call });
}

/** A message in the shape of any convention or provider, whole or flattened. */
function readMessage(message: Fields, side: Side): RunMessage[] {
  const speaker = speakerOf(nameOf(message.role) ?? side, message.name);
  const contents = listAt(message, 'contents', 'message_content.');
  const content = message.parts ?? blocksOrText(message.content) ?? contents;
  if (speaker.role === 'tool' && !message.parts) {
    return [
      { ...speaker, content: contentText(content), toolCallId: nameOf(message.tool_call_id ?? message.id) },
    ];
  }
  const messages = readBlocks(speaker, content);
  const calls = listAt(
    { ...message, tool_calls: parseEmbedded(message.tool_calls) },
    'tool_calls',
    'tool_call.',
  );
  const turn = messages.findLast((read) => read.role === 'assistant');
  // Some instrumentations give the calls both as blocks and as a list.
  if (turn && !turn.toolCalls) extendMessage(turn, '', calls.map(readCall));
  return messages;
}

/** A list of messages, a provider's request or response, or plain text. */
function readValue(value: unknown, side: Side): RunMessage[] {
  if (value === undefined) return [];
  const parsed = parseEmbedded(value);
  const body = fieldsOf(parsed);
  const single = recordsOf(body.choices)[0]?.message ?? (hasRole(body.content) ? body.content : parsed);
  const list = body.messages ?? body.contents ?? body.output ?? body.input ?? single;
  const items: unknown[] = Array.isArray(list) ? list : [list];
  if (items.some(isResponsesItem)) return readResponsesItems(items);
  if (items.every(hasRole)) return items.flatMap((item) => readMessage(item, side));

  // any-agent writes a turn's calls as a list of its own.
  const calls = items.filter(isRecord).filter((item) => 'tool.name' in item);
  if (calls.length === 0) return [{ role: side, content: toText(value) }];
  const toolCalls = calls.map((call) =>
    readToolCall({ name: call['tool.name'], arguments: call['tool.args'] }),
  );
  return [{ role: 'assistant', content: '', toolCalls }];
}

function readEvent({ name, attributes }: SpanEvent, side: Side): RunMessage[] {
  const body = { ...attributes, ...fieldsOf(parseEmbedded(attributes['gen_ai.event.content'])) };
  if (side === 'user') {
    const role = /^gen_ai\.(\w+)\.message$/.exec(name)?.[1];
    return role ? readMessage({ role, ...body }, side) : [];
  }
  if (name !== 'gen_ai.choice' || Number(body.index ?? 0) !== 0) return [];
  const message = parseEmbedded(body.message);
  return readMessage(isRecord(message) ? message : { content: body.message, ...body }, side);
}

function readSide(attributes: Fields, events: readonly SpanEvent[], side: Side): RunMessage[] {
  const [openInference, older, whole] =
    side === 'user'
      ? ['llm.input_messages', 'gen_ai.prompt', NAMES.input]
      : ['llm.output_messages', 'gen_ai.completion', NAMES.output];
  const flattened = [listAt(attributes, openInference, 'message.'), listAt(attributes, older)].find(
    (list) => list.length > 0,
  );
  if (flattened) return flattened.flatMap((message) => readMessage(message, side));
  const fromEvents = events.flatMap((event) => readEvent(event, side));
  return fromEvents.length > 0 ? fromEvents : readValue(firstOf(attributes, whole), side);
}

export function readInput(attributes: Fields, events: readonly SpanEvent[]): RunMessage[] {
  const messages = readSide(attributes, events, 'user');
  const system = contentText(blocksOrText(firstOf(attributes, NAMES.system)));
  return system ? [{ role: 'system', content: system }, ...messages] : messages;
}

/** The reply. Its text and its calls may be listed as separate messages, and are one turn. */
export function readOutput(attributes: Fields, events: readonly SpanEvent[]): RunMessage[] {
  const output: RunMessage[] = [];
  for (const message of readSide(attributes, events, 'assistant')) {
    const last = output.at(-1);
    if (last?.role === 'assistant' && message.role === 'assistant')
      extendMessage(last, message.content, message.toolCalls);
    else output.push(message);
  }
  return output;
}
