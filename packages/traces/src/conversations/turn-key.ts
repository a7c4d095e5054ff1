import { canonicalJson, fingerprint } from '@ojas/core';
import { parseEmbedded } from '../formats/fields.js';
import type { RunMessage, ToolCall } from '../run/run.js';

/** Arguments in one spelling, since a framework parses them and writes them out again. */
export function argumentsKey(text: string): string {
  try {
    return canonicalJson(parseEmbedded(text || '{}'));
  } catch {
    // Nested too deeply to write out again.
    return text;
  }
}

function callKey(call: ToolCall): string {
  return `${call.name} ${argumentsKey(call.arguments)}`;
}

/** What a message said or did. A turn with calls is known by them alone: history often drops its text. */
export function contentKey(message: RunMessage | undefined): number {
  return fingerprint(
    `${message?.role} ${message?.toolCalls?.map(callKey).join() ?? message?.content.trim()}`,
  );
}

/** The ids of a turn's calls, if it has them. */
export function callIdsKey({ toolCalls }: RunMessage): string | undefined {
  return toolCalls?.[0]?.id === undefined
    ? undefined
    : toolCalls.map((call) => `${call.id} ${call.name}`).join();
}
