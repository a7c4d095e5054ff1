import { isRecord, readUsage, toText } from '@ojas/core';
import type { RunFormat, RunMessage } from '../run/run.js';
import { readAnthropicMessage } from './anthropic.js';
import { type Fields, fieldsOf, invalid, nameOf, parseEmbedded, recordsOf, timestampOf } from './fields.js';
import { readChatMessage } from './openai-chat.js';
import { readResponsesItems } from './openai-responses.js';
import { readRequest } from './transcript.js';

/** One call of a model: the history that was sent, and what came back. */
export interface Exchange {
  format: RunFormat;
  input: RunMessage[];
  output: RunMessage[];
  responseId?: string;
  /** The response or stored conversation that holds the history, if the request sent only what was new. */
  continues?: string;
}

type Reply = Pick<Exchange, 'output'> & { format?: RunFormat };

/** Proxies and the Batch API wrap a body in an envelope, sometimes as a string. */
function bodyOf(side: unknown): unknown {
  return parseEmbedded(fieldsOf(side).body ?? side);
}

function isResponse(body: unknown): boolean {
  return isRecord(body) && (Array.isArray(body.choices) || Array.isArray(body.output));
}

export function isExchange(record: Fields): boolean {
  if (record.messages === undefined && (isResponse(record) || isRecord(bodyOf(record.request)))) return true;
  // A request merged with its response. A data set's row may have `choices` too, as answers to pick from.
  if (isRecord(recordsOf(record.choices)[0]?.message)) return true;
  const response = fieldsOf(bodyOf(record.response));
  return isResponse(response) || response.type === 'message';
}

function readReply(body: Fields): Reply {
  // Further choices are alternatives that the conversation did not take.
  const [choice = {}] = recordsOf(body.choices);
  if (body.object === 'chat.completion.chunk' || (choice.delta && !choice.message)) {
    throw invalid('This is one chunk of a streamed response. Log the whole response instead.');
  }
  if (Array.isArray(body.choices)) {
    const message = fieldsOf(choice.message ?? { content: choice.text });
    return { format: 'openai-chat', output: [readChatMessage({ role: 'assistant', ...message }, 0)] };
  }
  if (Array.isArray(body.output))
    return { format: 'openai-responses', output: readResponsesItems(body.output) };
  if (body.role === 'assistant') return { format: 'anthropic', output: readAnthropicMessage(body, 0) };
  if (body.error) return { output: [] };
  throw invalid(
    'The response must be a whole JSON response, with "choices", "output", "content" or "error".',
  );
}

/** The reply, with the facts of the call on its first turn. A call that said nothing is still a turn. */
function readResponse(response: unknown): Reply {
  const body = fieldsOf(response);
  const { format, output } = readReply(body);
  const turn = output.find((message) => message.role === 'assistant') ?? { role: 'assistant', content: '' };
  turn.model = nameOf(body.model);
  turn.usage = readUsage(body.usage);
  turn.timestamp = timestampOf(body.created_at ?? body.created);
  if (body.error) {
    turn.isError = true;
    turn.content ||= toText(fieldsOf(body.error).message ?? body.error);
  }
  return { format, output: output.includes(turn) ? output : [turn, ...output] };
}

/** A logged `{ request, response }`, or a response by itself. */
export function readExchange(record: Fields): Exchange {
  const request = fieldsOf(bodyOf(record.request ?? record));
  const response = isResponse(record)
    ? record
    : (bodyOf(record.response) ?? (record.error ? record : undefined));
  const sent = readRequest(request);
  const reply: Reply = response == null ? { output: [] } : readResponse(response);
  if (sent.messages.length + reply.output.length === 0)
    throw invalid('The request has no "messages" or "input".');
  const { previous_response_id, conversation } = { ...fieldsOf(response), ...request };
  return {
    format: reply.format ?? sent.format,
    input: sent.messages,
    output: reply.output,
    responseId: nameOf(fieldsOf(response).id),
    continues: nameOf(previous_response_id ?? fieldsOf(conversation).id ?? conversation),
  };
}
