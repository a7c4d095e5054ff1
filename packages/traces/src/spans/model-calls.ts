import { readUsage, type TokenUsage } from '@ojas/core';
import { contentKey } from '../conversations/turn-key.js';
import { type Fields, nameOf } from '../formats/fields.js';
import type { RunMessage } from '../run/run.js';
import { NO_USAGE } from '../run/run-usage.js';
import { NAMES } from './attribute-names.js';
import { firstOf } from './attributes.js';
import type { Span } from './span.js';
import { readInput, readOutput } from './span-messages.js';

export interface ModelCall {
  span: Span;
  input: RunMessage[];
  output: RunMessage[];
  model?: string;
  usage?: TokenUsage;
  responseId?: string;
}

/** How many calls back a second record of the same call is looked for. */
const TWIN_WINDOW = 32;

function usageOf(attributes: Fields): TokenUsage | undefined {
  const counts = (Object.keys(NO_USAGE) as (keyof TokenUsage)[]).map((field) => {
    const count = firstOf(attributes, NAMES[field]);
    return [field, typeof count === 'string' && /^\d+$/.test(count) ? Number(count) : count];
  });
  const usage = readUsage(Object.fromEntries(counts));
  if (!usage) return undefined;
  // The input should include the cache. Where it cannot, Anthropic's own count was copied.
  const cached = usage.cacheReadTokens + usage.cacheWriteTokens;
  return cached > usage.inputTokens ? { ...usage, inputTokens: usage.inputTokens + cached } : usage;
}

export function readModelCall(span: Span): ModelCall {
  // Two generations of the conventions put these same attributes on an event.
  const carriers = span.events.filter((event) => /^gen_ai\.(?:content|client)\./.test(event.name));
  const attributes = Object.fromEntries(
    [...carriers, span].flatMap((carrier) => Object.entries(carrier.attributes)),
  );
  return {
    span,
    input: readInput(attributes, span.events),
    output: readOutput(attributes, span.events),
    model: nameOf(firstOf(attributes, NAMES.model)),
    usage: usageOf(attributes),
    responseId: nameOf(firstOf(attributes, NAMES.responseId)),
  };
}

/** Two instrumentations may each record a call, with no link between their spans. */
function areTwins(outer: ModelCall, inner: ModelCall): boolean {
  if (outer.span.name === inner.span.name) return false;
  if (outer.responseId && inner.responseId) return outer.responseId === inner.responseId;
  const isWithin = (inner.span.endMs ?? Number.NaN) <= (outer.span.endMs ?? Number.NaN);
  const same = (a?: RunMessage, b?: RunMessage): boolean =>
    a !== undefined && contentKey(a) === contentKey(b);
  return isWithin && same(outer.output[0], inner.output[0]) && outer.input.length === inner.input.length;
}

/** Gives the calls inside a wrapper whatever only the wrapper recorded. */
function inherit(wrapper: ModelCall, inner: readonly ModelCall[]): void {
  const [first] = inner;
  const last = inner.at(-1);
  if (first?.input.length === 0) first.input = wrapper.input;
  if (last?.output.length === 0) last.output = wrapper.output;
  if (last && inner.every((call) => !call.usage)) last.usage = wrapper.usage;
  for (const call of inner) call.model ??= wrapper.model;
}

/**
 * Each real call once. A framework, its model adapter and the provider's client may all report the same
 * call, and only the innermost is kept. `calls` are in order of their start.
 */
export function innermostCalls(calls: readonly ModelCall[], wrappersOf: (span: Span) => Span[]): ModelCall[] {
  const bySpan = new Map(calls.map((call) => [call.span, call]));
  const wrappers = new Map(
    calls.map((call) => [call, wrappersOf(call.span).flatMap((span) => bySpan.get(span) ?? [])]),
  );
  const wrapping = new Set([...wrappers.values()].flat());
  const leaves = calls.filter((call) => !wrapping.has(call));

  const innerCalls = new Map<ModelCall, ModelCall[]>();
  for (const leaf of leaves) {
    for (const wrapper of wrappers.get(leaf) ?? []) {
      const inner = innerCalls.get(wrapper) ?? [];
      inner.push(leaf);
      innerCalls.set(wrapper, inner);
    }
  }
  for (const [wrapper, inner] of innerCalls) inherit(wrapper, inner);

  const kept: ModelCall[] = [];
  for (const leaf of leaves) {
    const twin = kept.slice(-TWIN_WINDOW).findLast((earlier) => areTwins(earlier, leaf));
    if (!twin) kept.push(leaf);
    else {
      // The outer span has the place in the agent's tree; the inner has the provider's own words.
      inherit(twin, [leaf]);
      Object.assign(twin, leaf, { span: twin.span });
    }
  }
  return kept;
}
