import * as z from 'zod';
import { errorMessage, OjasError } from '../errors/index.js';
import { toText } from '../json/index.js';
import type { ModuleContext } from '../module/module-context.js';
import { parseTimestamp, TIMESTAMP_RULE } from '../time/timestamp.js';
import { readUsage, type TokenUsage } from '../tokens/index.js';
import { integerIn, labelById, numberIn, parseInput } from '../validation/index.js';

/** A tool call with its result, a turn of the model, or a message to it from a user or the system. */
export const TRACE_KINDS = ['tool', 'model', 'prompt'] as const;
export type TraceKind = (typeof TRACE_KINDS)[number];

/** One step of an agent's run, as a caller reports it. */
export interface AgentTrace {
  id?: string;
  agentId?: string;
  /** The tool's name. For a prompt, the speaker's role: `user` or `system`. */
  action: string;
  /** The call's arguments. */
  input?: unknown;
  /** The tool's result, the model's text, or the prompt's text. */
  output?: unknown;
  success: boolean;
  /** NaN or a negative value counts as unknown, since timers do misbehave. */
  durationMs?: number;
  timestamp?: string;
  tokensUsed?: number;
  inputTokens?: number;
  outputTokens?: number;
  /** A provider's usage object, as it was returned. */
  usage?: unknown;
  model?: string;
  /** `tool` by default. */
  kind?: TraceKind;
  /** Tells apart the runs of one agent. */
  runId?: string;
  /** The index of the transcript message that this step came from. */
  step?: number;
}

/** A checked trace with its defaults filled in, and its input and output as text. */
export interface ParsedTrace extends Omit<AgentTrace, 'timestamp'> {
  id: string;
  agentId: string;
  kind: TraceKind;
  input: string;
  output: string;
  atMs: number;
  usage?: TokenUsage;
}

const MAX_NAME_CHARS = 512;
const name = z.string().max(MAX_NAME_CHARS, { error: `must be at most ${MAX_NAME_CHARS} characters` });

const traceSchema = z.object({
  id: name.optional(),
  agentId: name.optional(),
  action: name,
  success: z.boolean(),
  durationMs: z.unknown().optional(),
  timestamp: z.string().optional(),
  tokensUsed: numberIn(0).optional(),
  inputTokens: numberIn(0).optional(),
  outputTokens: numberIn(0).optional(),
  model: name.optional(),
  kind: z.enum(TRACE_KINDS).optional(),
  runId: name.optional(),
  step: integerIn(0).optional(),
});

function invalid(trace: AgentTrace, problem: string): OjasError {
  return new OjasError('INVALID_INPUT', `${labelById('Trace', trace)}: ${problem}`);
}

function textOf(trace: AgentTrace, field: 'input' | 'output'): string {
  try {
    return toText(trace[field]);
  } catch {
    return '[unreadable]';
  }
}

function usageOf(trace: AgentTrace): TokenUsage | undefined {
  try {
    return readUsage(trace.usage);
  } catch (error) {
    throw invalid(trace, errorMessage(error));
  }
}

/** Bad token counts throw, as they could slip past a budget. Any input or output is accepted. */
export function parseTrace(
  given: AgentTrace,
  context: Pick<ModuleContext, 'agentId' | 'clock' | 'ids'>,
): ParsedTrace {
  const trace =
    traceSchema.safeParse(given).data ?? parseInput(labelById('Trace', given), traceSchema, given);
  const atMs = trace.timestamp === undefined ? context.clock() : parseTimestamp(trace.timestamp);
  if (atMs === undefined) throw invalid(given, `timestamp ${TIMESTAMP_RULE}.`);
  const { durationMs } = trace;
  return {
    id: trace.id ?? context.ids(),
    agentId: trace.agentId ?? context.agentId,
    action: trace.action,
    kind: trace.kind ?? 'tool',
    input: textOf(given, 'input'),
    output: textOf(given, 'output'),
    success: trace.success,
    atMs: Number.isFinite(atMs) ? atMs : 0,
    durationMs:
      typeof durationMs === 'number' && durationMs >= 0 && durationMs < Infinity ? durationMs : undefined,
    tokensUsed: trace.tokensUsed,
    inputTokens: trace.inputTokens,
    outputTokens: trace.outputTokens,
    usage: usageOf(given),
    model: trace.model,
    runId: trace.runId,
    step: trace.step,
  };
}
