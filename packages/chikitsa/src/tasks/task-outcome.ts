import {
  type EventDraft,
  type ModuleContext,
  parseInput,
  parseTimestamp,
  redactedExcerpt,
  timestampSchema,
} from '@ojas/core';
import * as z from 'zod';

const TEXT_CHARS = 300;

export interface TaskOutcome {
  /** A later outcome with the same id replaces this one in the handoff. */
  taskId?: string;
  task?: string;
  success: boolean;
  /** NaN or a negative value counts as unknown. */
  durationMs?: number;
  /** When it ended: now by default. */
  timestamp?: string;
  /** What the next run should know about it. */
  note?: string;
  agentId?: string;
}

const name = z.string().max(512, { error: 'must be at most 512 characters' });
const outcomeSchema = z.strictObject({
  taskId: name.optional(),
  task: z.string().optional(),
  success: z.boolean(),
  durationMs: z.unknown().optional(),
  timestamp: timestampSchema.optional(),
  note: z.string().optional(),
  agentId: name.optional(),
});

export function taskOutcomeEvent(
  given: TaskOutcome,
  context: ModuleContext,
): EventDraft<'task_outcome_recorded'> {
  const { taskId, task, success, durationMs, timestamp, note, agentId } = parseInput(
    'Task outcome',
    outcomeSchema,
    given,
  );
  const atMs = timestamp === undefined ? context.clock() : parseTimestamp(timestamp);
  const { redact } = context.log;
  const isTimed = typeof durationMs === 'number' && durationMs >= 0 && durationMs <= Number.MAX_SAFE_INTEGER;
  return {
    eventType: 'task_outcome_recorded',
    detectedBy: 'chikitsa',
    agentId: agentId ?? context.agentId,
    details: {
      taskId: taskId ?? context.ids(),
      task: task && redactedExcerpt(task, TEXT_CHARS, redact),
      success,
      atMs: atMs !== undefined && Number.isFinite(atMs) ? atMs : 0,
      durationMs: isTimed ? durationMs : undefined,
      note: note && redactedExcerpt(note, TEXT_CHARS, redact),
    },
  };
}
