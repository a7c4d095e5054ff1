import { isRecord, OjasError, parseInput, parseJson } from '@ojas/core';
import * as z from 'zod';

const EVENT_NAMES = ['PreToolUse', 'PostToolUse', 'PostToolUseFailure'] as const;
const id = z.string().min(1).max(120);

/** The fields in use from Claude Code's `PreToolUseHookInput` and its two siblings. */
const hookEventSchema = z.object({
  hook_event_name: z.enum(EVENT_NAMES),
  session_id: id,
  /** Only in a subagent. */
  agent_id: id.nullish(),
  prompt_id: id.nullish(),
  tool_name: z.string().min(1),
  tool_use_id: z.string().optional(),
  tool_input: z.unknown().optional(),
  tool_response: z.unknown().optional(),
  error: z.unknown().optional(),
  is_interrupt: z.boolean().nullish(),
  duration_ms: z.number().optional().catch(undefined),
});

export type HookEvent = z.output<typeof hookEventSchema>;

/** Claude Code's `SyncHookJSONOutput`. */
export interface HookOutput {
  continue?: false;
  stopReason?: string;
  /** For the person. The model does not see it. */
  systemMessage?: string;
  hookSpecificOutput?: {
    hookEventName: HookEvent['hook_event_name'];
    /** Never `allow`, which would skip the user's own permission prompt. */
    permissionDecision?: 'ask' | 'deny';
    permissionDecisionReason?: string;
    updatedToolOutput?: unknown;
    additionalContext?: string;
  };
}

/** `undefined` for an event that is not about a tool call, and for a call that the user interrupted. */
export function readHookEvent(input: string): HookEvent | undefined {
  const value = parseJson(input.replace(/^\uFEFF/, ''));
  if (value === undefined)
    throw new OjasError('INVALID_INPUT', "The hook's input must be one event, as JSON in UTF-8.");
  const name = isRecord(value) ? value.hook_event_name : undefined;
  if (typeof name === 'string' && !EVENT_NAMES.some((known) => known === name)) return undefined;
  const event = parseInput("The hook's input", hookEventSchema, value);
  return event.is_interrupt ? undefined : event;
}
