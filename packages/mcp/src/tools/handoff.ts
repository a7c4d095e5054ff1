import { timestampSchema } from '@ojas/core';
import type { Ojas } from '@ojas/runtime';
import * as z from 'zod';
import { nameArgument } from '../screening/names.js';
import { divert, screened } from '../screening/texts.js';
import { defineTool, sessionArguments } from './define-tool.js';
import { snakeKeys } from './snake-case.js';

const lines = z.array(z.string()).max(100).default([]);

async function loggable(ojas: Ojas, id: string, content: string | undefined): Promise<string | undefined> {
  return content && ((await divert(ojas, { id, content }, 'user')) ?? content);
}

/** Outside text stands in code spans, with no line breaks. The words around them are Ojas's own. */
async function screenQuotes(ojas: Ojas, markdown: string): Promise<string> {
  const page: string[] = [];
  for (const line of markdown.split('\n')) {
    const [start, end] = [line.indexOf('`'), line.lastIndexOf('`') + 1];
    const quoted = start < 0 ? '' : line.slice(start, end);
    const shown = await screened(ojas, quoted, 'user');
    page.push(shown === quoted ? line : line.slice(0, start) + shown + line.slice(end));
  }
  return page.join('\n');
}

export const recordOutcome = defineTool({
  name: 'ojas_record_outcome',
  title: 'Record a task outcome',
  description: "Records how a task ended, for the handoff, and gives the session's pace.",
  effect: 'records',
  input: sessionArguments.extend({
    success: z.boolean(),
    task: z.string().optional(),
    task_id: nameArgument.optional().describe('A later outcome with the same id replaces this one.'),
    note: z.string().optional().describe('What the next run should know.'),
    duration_ms: z.number().min(0).optional(),
    timestamp: timestampSchema.optional(),
  }),
  output: z.object({
    tasks: z.number(),
    success_rate: z.number().nullable(),
    median_ms: z.number().nullable(),
    p90_ms: z.number().nullable(),
    tasks_per_hour: z.number().nullable(),
  }),
  run: (args, call) =>
    call.run(async (ojas) => {
      ojas.chikitsa.recordTaskOutcome({
        success: args.success,
        task: await loggable(ojas, 'outcome task', args.task),
        note: await loggable(ojas, 'outcome note', args.note),
        taskId: args.task_id,
        durationMs: args.duration_ms,
        timestamp: args.timestamp,
      });
      return snakeKeys(ojas.chikitsa.getVelocityStats());
    }),
});

export const generateHandoff = defineTool({
  name: 'ojas_generate_handoff',
  title: 'Generate a handoff',
  description:
    'Writes a Markdown page of tasks, repairs and latest calls, from which the next run can carry on.',
  effect: 'reads',
  input: sessionArguments.extend({ goal: z.string().default(''), next_steps: lines, notes: lines }),
  output: z.object({ markdown: z.string() }),
  run: (args, call) =>
    call.read(async (ojas) => {
      // The page shortens what it quotes, so these are judged while they are whole.
      const screen = (text: string): Promise<string> => screened(ojas, text, 'user');
      const page = ojas.chikitsa.generateHandoff({
        goal: await screen(args.goal),
        nextSteps: await Promise.all(args.next_steps.map(screen)),
        notes: await Promise.all(args.notes.map(screen)),
      });
      return { markdown: await screenQuotes(ojas, page) };
    }),
});
