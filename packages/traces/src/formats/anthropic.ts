import { readUsage, toText } from '@ojas/core';
import type { RunMessage } from '../run/run.js';
import { readBlocks } from './content-blocks.js';
import { fieldsOf, nameOf, recordsOf, timestampOf } from './fields.js';
import { assertMessage, speakerOf } from './speaker.js';

const OWN_BLOCKS = /(?:^|_)(?:tool_use|tool_result|thinking)$/;

/** Messages of plain text read the same in either format, so only Anthropic's own blocks tell. */
export function hasAnthropicBlocks(message: unknown): boolean {
  return recordsOf(fieldsOf(message).content).some((block) => OWN_BLOCKS.test(toText(block.type)));
}

/** A message of a request, or a whole response. */
export function readAnthropicMessage(message: unknown, index: number): RunMessage[] {
  assertMessage(message, index);
  const messages = readBlocks(speakerOf(message.role, message.name), message.content);
  for (const read of messages) read.timestamp = timestampOf(message.timestamp);
  const turn = messages.find((read) => read.role === 'assistant');
  if (turn) Object.assign(turn, { model: nameOf(message.model), usage: readUsage(message.usage) });
  return messages;
}
