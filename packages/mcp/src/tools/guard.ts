import * as z from 'zod';
import { nameArgument, plainName } from '../screening/names.js';
import { describeVerdict, verdictSchema } from './core/scan-text.js';
import { defineTool, sessionArguments } from './define-tool.js';

const object = z.record(z.string(), z.unknown());
const amount = z.number().min(0).optional();

export const checkToolCall = defineTool({
  name: 'ojas_check_tool_call',
  title: 'Check a tool call',
  description:
    'Call before any tool runs, reads included. Says allow, ask (a person must approve) or deny, from the policy and from what the agent has read.',
  effect: 'records',
  input: sessionArguments.extend({ tool: plainName, arguments: object.optional() }),
  output: z.object({
    action: z.enum(['allow', 'ask', 'deny']),
    rules: z.array(z.string()),
    reasons: z.array(z.string()),
    capabilities: z.array(z.string()),
  }),
  run: (args, call) =>
    call.run((ojas) => ojas.raksha.checkToolCall({ tool: args.tool, arguments: args.arguments })),
});

export const scanTool = defineTool({
  name: 'ojas_scan_tool',
  title: 'Scan a tool definition',
  description:
    "Checks every field of another MCP server's tool definition for hidden orders. Records nothing.",
  effect: 'reads',
  input: sessionArguments.extend({ definition: object }),
  output: verdictSchema,
  run: ({ definition }, call) =>
    call.read(async (ojas) => describeVerdict(await ojas.raksha.inspectToolAsync(definition))),
});

export const checkBudget = defineTool({
  name: 'ojas_check_budget',
  title: 'Check the budget',
  description: 'Says whether a run may make a call of the expected size. Reserves nothing.',
  effect: 'records',
  input: sessionArguments.extend({
    run_id: nameArgument.optional(),
    expected_tokens: amount,
    expected_cost_usd: amount,
  }),
  output: z.object({
    action: z.enum(['continue', 'warn', 'stop']),
    rule: z.string().optional(),
    message: z.string().optional(),
  }),
  run: ({ run_id: runId, expected_tokens: tokens, expected_cost_usd: costUsd }, call) =>
    call.run((ojas) => ojas.agni.checkBudget({ runId, expected: { tokens, costUsd } })),
});
