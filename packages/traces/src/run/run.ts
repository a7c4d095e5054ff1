import type { TokenUsage } from '@ojas/core';

export type RunFormat =
  'openai-chat' | 'openai-responses' | 'anthropic' | 'claude-code' | 'otel-genai' | 'openinference';

export interface ToolCall {
  id?: string;
  name: string;
  /** As the model wrote them: usually JSON. */
  arguments: string;
}

/** One message in the shape of OpenAI chat, whatever format it came from: each tool result is its own. */
export interface RunMessage {
  role: 'system' | 'user' | 'assistant' | 'tool';
  content: string;
  /** The speaker. On a tool message, the tool. */
  name?: string;
  toolCalls?: ToolCall[];
  toolCallId?: string;
  /** The format's own verdict on a tool result or a model call, where it gives one. */
  isError?: boolean;
  model?: string;
  usage?: TokenUsage;
  /** ISO 8601. */
  timestamp?: string;
  durationMs?: number;
}

/** One recorded conversation of an agent, or of several that work together. */
export interface Run {
  id: string;
  format: RunFormat;
  /** Empty for a run that was built in memory. */
  file: string;
  /** The line on which the run starts, counted from 1. */
  line?: number;
  messages: RunMessage[];
  /** The row's own label, for fitting a calibration. It never reaches the traces. */
  success?: boolean;
}
