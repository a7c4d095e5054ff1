import { readUsage } from '@ojas/core';
import type { Run, RunFormat, RunMessage } from '../run/run.js';
import { addUsage, NO_USAGE } from '../run/run-usage.js';
import { hasAnthropicBlocks, readAnthropicMessage } from './anthropic.js';
import { contentText } from './content-text.js';
import { type Fields, fieldsOf, flagOf, invalid, nameOf, parseEmbedded } from './fields.js';
import { readChatMessage, toolCallsOf } from './openai-chat.js';
import { hasResponsesParts, isResponsesItem, readResponsesItems } from './openai-responses.js';

/** A run before it is given its place in a file. */
export type Transcript = Pick<Run, 'format' | 'messages' | 'success'> & { id?: string };

function detectFormat(body: Fields, items: readonly unknown[]): RunFormat {
  if (items.some((item) => toolCallsOf(fieldsOf(item)) != null)) return 'openai-chat';
  if (body.messages === undefined || items.some((item) => isResponsesItem(item) || hasResponsesParts(item))) {
    return 'openai-responses';
  }
  return body.system != null || items.some(hasAnthropicBlocks) ? 'anthropic' : 'openai-chat';
}

function readItems(format: RunFormat, items: readonly unknown[]): RunMessage[] {
  if (format === 'openai-responses') return readResponsesItems(items);
  return format === 'anthropic' ? items.flatMap(readAnthropicMessage) : items.map(readChatMessage);
}

/** The messages in the body of a request to OpenAI or Anthropic. */
export function readRequest(body: Fields): Transcript {
  const prompt = typeof body.input === 'string' ? [{ role: 'user', content: body.input }] : body.input;
  const items = body.messages === undefined ? (prompt ?? []) : parseEmbedded(body.messages);
  if (!Array.isArray(items))
    throw invalid(`"${body.messages === undefined ? 'input' : 'messages'}" must be an array.`);
  const format = detectFormat(body, items);
  const messages = readItems(format, items);
  // A chat transcript keeps its own indexes, so nothing is put before it.
  const system = format === 'openai-chat' ? '' : contentText(body.system ?? body.instructions);
  if (system) messages.unshift({ role: 'system', content: system });
  return { format, messages };
}

function applyStepUsage(entries: readonly unknown[], messages: readonly RunMessage[]): void {
  for (const [index, entry] of entries.entries()) {
    const { step } = fieldsOf(entry);
    const turn = typeof step === 'number' ? messages[step] : undefined;
    const usage = readUsage(entry);
    if (turn?.role !== 'assistant' || !usage) {
      throw invalid(
        `usage[${index}] must have token counts, and a "step" that indexes an assistant message.`,
      );
    }
    turn.usage = addUsage(turn.usage ?? NO_USAGE, usage);
  }
}

/** A row that holds a whole run: `{ id, messages }`, with its model and usage if it has them. */
export function readRow(row: Fields): Transcript {
  const { format, messages } = readRequest(row);
  if (messages.length === 0) throw invalid('The run has no messages.');
  const turns = messages.filter((message) => message.role === 'assistant');
  for (const turn of turns) turn.model ??= nameOf(row.model);

  const lastTurn = turns.at(-1);
  if (lastTurn && !turns.some((turn) => turn.usage)) {
    if (Array.isArray(row.usage)) applyStepUsage(row.usage, messages);
    else lastTurn.usage = readUsage(row.usage);
  }
  return { id: nameOf(row.id), format, messages, success: flagOf(row.success) };
}
