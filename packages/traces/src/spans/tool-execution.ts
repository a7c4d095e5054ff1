import { toText } from '@ojas/core';
import { contentText } from '../formats/content-text.js';
import { fieldsOf, flagOf, nameOf, parseEmbedded } from '../formats/fields.js';
import type { RunMessage, ToolCall } from '../run/run.js';
import { NAMES } from './attribute-names.js';
import { firstOf, listAt } from './attributes.js';
import type { Span } from './span.js';

export function toolNameOf(span: Span): string {
  return (
    nameOf(firstOf(span.attributes, NAMES.toolName)) ?? (span.name.replace(/^execute_tool /, '') || 'unknown')
  );
}

function eventField(span: Span, event: string, field: string): unknown {
  return span.events.find(({ name }) => name === event)?.attributes[field];
}

function outputOf(span: Span): unknown {
  const documents = listAt(span.attributes, 'retrieval.documents', 'document.');
  if (documents.length > 0) return documents.map((document) => toText(document.content)).join('\n\n');
  return firstOf(span.attributes, NAMES.toolResult) ?? eventField(span, 'gen_ai.choice', 'message');
}

/** A tool's span as a call and its result. A span that ended well may still hold an error as text. */
export function readToolExecution(span: Span): { call: ToolCall; result: RunMessage } {
  const name = toolNameOf(span);
  const input =
    firstOf(span.attributes, NAMES.toolArguments) ?? eventField(span, 'gen_ai.tool.message', 'content');
  const output = outputOf(span);
  const mcp = fieldsOf(parseEmbedded(output));
  const isMcpResult = Array.isArray(mcp.content) && 'isError' in mcp;
  return {
    call: { id: nameOf(firstOf(span.attributes, NAMES.toolCallId)), name, arguments: toText(input) },
    result: {
      role: 'tool',
      name,
      content: contentText(isMcpResult ? mcp.content : output) || (span.error ?? ''),
      isError: span.error === undefined ? flagOf(mcp.isError) : true,
    },
  };
}
