import * as z from 'zod';

/** From the mildest to the strictest. */
export const TOOL_CALL_ACTIONS = ['allow', 'ask', 'deny'] as const;
export type ToolCallAction = (typeof TOOL_CALL_ACTIONS)[number];

const action = z.enum(TOOL_CALL_ACTIONS);

const ruleSchema = z.strictObject({
  /** A tool's name, in which `*` stands for anything. */
  tool: z.string().min(1),
  /** Dotted argument paths, each with a pattern that its value must match. */
  arguments: z.record(z.string(), z.string()).optional(),
  action,
  reason: z.string().optional(),
  /** Skips the built-in checks, which otherwise can make the answer stricter. Safe mode still applies. */
  final: z.boolean().default(false),
});

export const toolCallPolicySchema = z.strictObject({
  /** The first that matches applies. */
  rules: z.array(ruleSchema).default([]),
  defaultAction: action.default('allow'),
  /** What each tool does, by name pattern. A tool that is named here is not guessed at. */
  capabilities: z
    .record(z.string(), z.array(z.enum(['private', 'untrusted', 'outbound', 'sensitive'])))
    .default({}),
  /** Whether to guess what other tools do from their names and arguments. */
  inferCapabilities: z.boolean().default(true),
  /** For a call that sends data out after the agent has read both private data and untrusted content. */
  onExposure: action.default('ask'),
  /** For a call that sends out a key, token or password. */
  onSecret: action.default('ask'),
  /** For a command that wipes data or runs a downloaded script. */
  onDestructive: action.default('ask'),
});

export type ToolCallRule = z.output<typeof ruleSchema>;
export type ToolCallSettings = z.output<typeof toolCallPolicySchema>;
