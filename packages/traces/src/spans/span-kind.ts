import { toText } from '@ojas/core';
import { NAMES } from './attribute-names.js';
import { firstOf } from './attributes.js';
import type { Span } from './span.js';

export type SpanKind = 'model' | 'tool' | 'agent' | 'other';

const KIND_BY_OPERATION = new Map<string, SpanKind>([
  ['chat', 'model'],
  ['text_completion', 'model'],
  ['completion', 'model'],
  ['generate_content', 'model'],
  ['call_llm', 'model'],
  ['llm', 'model'],
  ['execute_tool', 'tool'],
  ['tool', 'tool'],
  ['retriever', 'tool'],
  ['invoke_agent', 'agent'],
  ['agent', 'agent'],
]);

/** Operations that name a model or count tokens, and still are no turn of a conversation. */
const NOT_A_TURN = /^(?:embed|rerank|retriev|create_agent|invoke_workflow|chain|guardrail|evaluat|prompt)/;

export function spanKindOf({ attributes, name }: Span): SpanKind {
  const operation = toText(firstOf(attributes, NAMES.operation)).toLowerCase();
  const kind = KIND_BY_OPERATION.get(operation);
  if (kind) return kind;
  if (NOT_A_TURN.test(operation) || /embed/i.test(name)) return 'other';
  if (attributes['gen_ai.tool.name'] ?? attributes['ai.toolCall.name']) return 'tool';
  const modelFact = firstOf(attributes, NAMES.inputTokens) ?? firstOf(attributes, NAMES.model);
  return modelFact === undefined ? 'other' : 'model';
}

/** The agent that a span names, for itself and the spans below it. */
export function agentNamedBy(span: Span): string | undefined {
  const isAgent = span.attributes['openinference.span.kind'] === 'AGENT';
  return toText(firstOf(span.attributes, NAMES.agent) ?? (isAgent ? span.name : '')) || undefined;
}
