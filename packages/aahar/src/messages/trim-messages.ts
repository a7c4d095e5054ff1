import { numberIn, OjasError, sum } from '@ojas/core';
import * as z from 'zod';
import type { AaharParts } from '../parts.js';
import { budgetTooSmall, countFor } from '../token-count.js';
import { countMessage } from './count-message.js';
import { assertMessages, type Message } from './message.js';
import { ResultCutter } from './result-cutter.js';
import { type Entry, groupTurns, type Turn } from './turns.js';
import { MIN_RESULT_TOKENS, slideWindow, tokensIn } from './window.js';

/** No one tool result is allowed more than this share of a budget that has run out. */
const MAX_RESULT_SHARE = 0.25;

export const trimOptionsSchema = z.strictObject({
  tokenBudget: numberIn(0).optional(),
  agentId: z.string().optional(),
});
export type TrimOptions = z.input<typeof trimOptionsSchema>;

export interface OmittedMessage {
  index: number;
  /** `unpaired`: a tool call without its result, or the reverse. */
  reason: 'over_budget' | 'unpaired';
  tokens: number;
}

export interface CutResult {
  /** The message's place in the caller's list. */
  index: number;
  tokens: number;
  originalTokens: number;
  /** For `retrieveOriginal`. Absent if there was no room to keep the original. */
  ref?: string;
}

export interface TrimmedMessages<Shape> {
  /** The caller's own objects, unless they were changed. */
  messages: Shape[];
  omitted: OmittedMessage[];
  cuts: CutResult[];
  tokens: number;
  tokenBudget: number;
  /** This request does not start with the one before it, so a prompt cache misses once. */
  compacted: boolean;
}

/** Ends the first user message with a note, since a message of its own would upset the order of roles. */
function withMarker(kept: readonly Entry[], dropped: number): Message[] {
  const messages = kept.map(({ message }) => message);
  const at = messages.findIndex(({ role }) => role === 'user');
  const { content, type } = messages[at] ?? {};
  const text = markerText(dropped);
  if (typeof content === 'string') messages[at] = { ...messages[at], content: content + text };
  else if (Array.isArray(content)) {
    const isResponsesItem =
      type === 'message' || content.some((part) => String(part?.type).startsWith('input_'));
    messages[at] = {
      ...messages[at],
      content: [...content, { type: isResponsesItem ? 'input_text' : 'text', text }],
    };
  }
  return messages;
}

function markerText(dropped: number): string {
  return `\n\n[ojas:omitted ${dropped} items: earlier messages, over budget]`;
}

function entriesOf(turns: readonly Turn[]): Entry[] {
  return turns.flatMap(({ entries }) => entries);
}

export function trimMessages<Shape>(
  { settings, count, originals, context }: AaharParts,
  given: readonly Shape[],
  { tokenBudget = settings.tokenBudget, agentId = context.agentId }: TrimOptions,
): TrimmedMessages<Shape> {
  const list: unknown = given;
  assertMessages(list);
  const tokensOf = (message: Message): number => countMessage(message, count, settings.mediaTokens);
  const entries = list.map((message, index): Entry => {
    const tokens = countFor(
      () => `Message at index ${index}`,
      () => tokensOf(message),
    );
    return { index, given: message, message, tokens, cuts: [] };
  });
  const turns = groupTurns(entries, tokensOf);
  const paired = new Set(entriesOf(turns).map(({ index }) => index));

  const markerTokens = settings.omissionMarker ? count(markerText(Number.MAX_SAFE_INTEGER)) : 0;
  const window = slideWindow(turns, {
    tokenBudget: tokenBudget - markerTokens,
    allowance: Math.max(
      MIN_RESULT_TOKENS,
      Math.min(settings.maxToolResultTokens, Math.floor(MAX_RESULT_SHARE * tokenBudget)),
    ),
    compactTo: settings.compactTo,
    cutter: new ResultCutter(count, tokensOf, originals),
    recount: tokensOf,
  });
  const kept = entriesOf(window.kept);
  const keptTokens = tokensIn(window.kept);
  if (keptTokens > tokenBudget)
    throw budgetTooSmall('The system messages and the last user message', keptTokens, tokenBudget);
  if (kept.length === 0 && entries.length > 0) {
    throw new OjasError('INVALID_INPUT', 'Every message is a tool call without its result, or the reverse.');
  }

  const marked =
    settings.omissionMarker && kept.length < paired.size
      ? withMarker(kept, paired.size - kept.length)
      : undefined;
  const markedTokens = marked ? sum(marked.map(tokensOf)) : Infinity;
  const [messages, tokens] =
    markedTokens <= tokenBudget ? [marked, markedTokens] : [kept.map(({ message }) => message), keptTokens];

  const keptIndexes = new Set(kept.map(({ index }) => index));
  const cuts = kept.flatMap(({ index, cuts: made }) =>
    made.map(({ original, tool, ...sizes }) => ({
      index,
      ...sizes,
      ref: originals.keep(original, tool, agentId),
    })),
  );
  const { compacted } = window;
  context.log.append({
    eventType: 'messages_trimmed',
    detectedBy: 'aahar',
    agentId,
    details: {
      offeredMessages: entries.length,
      offeredTokens: sum(entries.map((entry) => entry.tokens)),
      keptMessages: kept.length,
      tokens,
      tokenBudget,
      cuts: cuts.length,
      compacted,
    },
  });
  const omitted = entries
    .filter(({ index }) => !keptIndexes.has(index))
    .map(
      ({ index, tokens }): OmittedMessage => ({
        index,
        reason: paired.has(index) ? 'over_budget' : 'unpaired',
        tokens,
      }),
    );
  return { messages: messages as Shape[], omitted, cuts, tokens, tokenBudget, compacted };
}
