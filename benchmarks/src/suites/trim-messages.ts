import { Aahar } from '@ojas/aahar';
import { type Measure, type Suite, sampleMeasure, shareMeasure } from '@ojas/bench';
import { OjasError, sum } from '@ojas/core';
import {
  type ChatMessage,
  isValidAnthropic,
  isValidOpenAi,
  requestsOf,
  toAnthropic,
} from '../context/chat-requests.js';
import { readDataSets } from '../data/read-rows.js';

/** Prices of a cached and of a newly written input token, as multiples of the plain price. */
const CACHE_READ = 0.1;
const CACHE_WRITE = 1.25;
const LONG_RUN_TOKENS = 10_000;
const UNLIMITED = { tokenBudget: Number.MAX_SAFE_INTEGER };

interface Bill {
  tokens: number;
  cost: number;
}
type Bills = Record<'whole' | 'trimmed' | 'sliding', Bill> & { runTokens: number };

function tokensOf(aahar: Aahar, messages: readonly ChatMessage[]): number {
  return aahar.trimMessages(messages, UNLIMITED).tokens;
}

/** `undefined` if it was refused with the typed error. */
function trim(
  aahar: Aahar,
  messages: readonly ChatMessage[],
  tokenBudget: number,
): ChatMessage[] | undefined {
  try {
    return aahar.trimMessages(messages, { tokenBudget }).messages;
  } catch (error) {
    if (error instanceof OjasError && error.code === 'BUDGET_TOO_SMALL') return undefined;
    throw error;
  }
}

/** A request reads from the cache the whole messages that it shares with the start of the one before. */
function bill(requests: readonly ChatMessage[][], sizeOf: (message: ChatMessage) => number): Bill {
  const total = { tokens: 0, cost: 0 };
  requests.forEach((request, at) => {
    let cached = true;
    request.forEach((message, place) => {
      const earlier = requests[at - 1]?.[place];
      cached &&= message === earlier || JSON.stringify(message) === JSON.stringify(earlier);
      total.tokens += sizeOf(message);
      total.cost += sizeOf(message) * (cached ? CACHE_READ : CACHE_WRITE);
    });
  });
  return total;
}

function billRun(messages: readonly ChatMessage[]): Bills {
  const [aahar, slider] = [new Aahar(), new Aahar({ compactTo: 1 })];
  const sizes = new Map<ChatMessage, number>();
  const sizeOf = (message: ChatMessage): number => {
    const size =
      sizes.get(message) ??
      tokensOf(aahar, [{ role: 'user', content: [message.content, message.tool_calls] }]);
    sizes.set(message, size);
    return size;
  };
  const runTokens = sum(messages.map(sizeOf));
  const requests = requestsOf(messages);
  const billWith = (trimmer: Aahar): Bill =>
    bill(
      requests.map((request) => trim(trimmer, request, Math.floor(runTokens / 2)) ?? request),
      sizeOf,
    );
  return { runTokens, whole: bill(requests, sizeOf), trimmed: billWith(aahar), sliding: billWith(slider) };
}

function validity(
  shape: string,
  runs: ChatMessage[][],
  isValid: (messages: ChatMessage[]) => boolean,
): Measure[] {
  const aahar = new Aahar();
  const outcomes = runs.map((messages) => {
    const tokenBudget = Math.floor(tokensOf(aahar, messages) / 2);
    const trimmed = trim(aahar, messages, tokenBudget);
    return trimmed && isValid(trimmed) && tokensOf(aahar, trimmed) <= tokenBudget;
  });
  const total = (outcome: boolean | undefined): number =>
    outcomes.filter((other) => other === outcome).length;
  return [
    shareMeasure(`${shape}: invalid or over budget`, total(false), runs.length - total(undefined), {
      atMost: 0,
    }),
    shareMeasure(
      `${shape}: refused, as the instructions and the request alone exceed half`,
      total(undefined),
      runs.length,
    ),
  ];
}

export const suite: Suite = {
  name: 'trim-messages',
  method:
    "Every recorded run is trimmed to half its tokens, as recorded (OpenAI's shape) and converted to Anthropic's, and checked against the providers' rules for roles and tool calls by code of our own, not by their servers. " +
    `For the savings, each dev run is replayed request by request under that budget, with a refused request sent whole. A cached token costs ${CACHE_READ} of the plain price and a new one ${CACHE_WRITE}; the cache never expires. ` +
    'The sliding window is the same trimmer with compactTo set to 1. A negative saving is a loss. Whether the agent would still have succeeded is not measured.',
  run(context) {
    const { random } = context;
    const rows = readDataSets<{ split: string; messages: ChatMessage[] }>(
      context.dataDir(),
      'runs',
      'all',
    ).flatMap((set) => set.rows);
    const runs = rows.map(({ messages }) => messages);
    const bills = rows.filter(({ split }) => split === 'dev').map(({ messages }) => billRun(messages));
    const saving = (name: string, sample: Bills[], way: 'trimmed' | 'sliding', unit: keyof Bill): Measure =>
      sampleMeasure(
        name,
        sample,
        (some) => 1 - sum(some.map((run) => run[way][unit])) / sum(some.map(({ whole }) => whole[unit])),
        random,
        { unit: 'share' },
      );
    const long = bills.filter(({ runTokens }) => runTokens >= LONG_RUN_TOKENS);
    return [
      ...validity('OpenAI', runs, isValidOpenAi),
      ...validity(
        'Anthropic',
        runs.map(toAnthropic).filter(([first]) => first?.role === 'user'),
        isValidAnthropic,
      ),
      saving('Input tokens saved', bills, 'trimmed', 'tokens'),
      saving('Input cost saved, net of lost cache hits', bills, 'trimmed', 'cost'),
      saving('The same, on runs of 10,000 tokens or more', long, 'trimmed', 'cost'),
      saving('Input cost saved by a sliding window, net of lost cache hits', bills, 'sliding', 'cost'),
    ];
  },
};
