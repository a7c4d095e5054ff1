import { TRACE_KINDS } from '@ojas/core';
import * as z from 'zod';
import { defineTool, sessionArguments } from './define-tool.js';

const amount = z.number().min(0).optional();

export const recordTrace = defineTool({
  name: 'ojas_record_trace',
  title: 'Record a step',
  description:
    'Records one step of a run, such as a tool call and its result. Says whether to go on, or whether the run is looping or over budget.',
  readOnly: false,
  input: sessionArguments.extend({
    action: z.string().describe("The tool's name."),
    success: z.boolean(),
    input: z.unknown().optional().describe("The call's arguments."),
    output: z.unknown().optional().describe('Its result or error.'),
    kind: z.enum(TRACE_KINDS).optional(),
    run_id: z.string().optional(),
    model: z.string().optional(),
    duration_ms: amount,
    tokens_used: amount,
    input_tokens: amount,
    output_tokens: amount,
    timestamp: z.string().optional().describe('ISO 8601'),
  }),
  output: z.object({
    action: z.enum(['continue', 'warn', 'nudge', 'deny', 'stop']),
    rule: z.string().optional(),
    message: z.string().optional(),
  }),
  run(args, sessions) {
    const decision = sessions.open(args).recordTrace({
      action: args.action,
      success: args.success,
      input: args.input,
      output: args.output,
      kind: args.kind,
      runId: args.run_id,
      model: args.model,
      durationMs: args.duration_ms,
      tokensUsed: args.tokens_used,
      inputTokens: args.input_tokens,
      outputTokens: args.output_tokens,
      timestamp: args.timestamp,
    });
    if (decision.action === 'continue') return { action: decision.action };
    return { action: decision.action, rule: decision.rule, message: decision.message };
  },
});
