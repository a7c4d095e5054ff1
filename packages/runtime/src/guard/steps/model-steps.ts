import { type GuardDecisionDetails, readUsage, type TokenUsage, toText } from '@ojas/core';
import type { MessageFormat, MessageView } from '../messages/message-format.js';
import type { ScreenedResults } from '../messages/screened-results.js';
import { trimConversation } from '../messages/trim-conversation.js';
import { notice } from '../notice.js';
import { readResult } from '../results/read-result.js';
import type { RunStop, Step } from './step.js';

export interface PlannedModelCall<Message> {
  /** The whole conversation. */
  messages: readonly Message[];
  /** Without one, they are OpenAI's or Anthropic's own. */
  format?: MessageFormat<Message>;
}

export type ModelRuling<Message> =
  | {
      action: 'continue';
      /** What to send. It is the caller's own list, unless a rule changed it. */
      messages: Message[];
    }
  | ({ action: 'stop' } & RunStop);

export type ModelCallVerdict<Message> = ModelRuling<Message> & { decisions: GuardDecisionDetails[] };

export interface FinishedModelCall {
  text?: string;
  /** The names of the tools that it called. */
  toolCalls?: readonly string[];
  /** The provider's or the framework's usage object, as it was returned. */
  usage?: unknown;
  model?: string;
  durationMs?: number;
  failed?: boolean;
  /** What was sent, for a call that was cut short. A provider bills that, but reports no usage, so it is estimated. */
  prompt?: string;
}

export async function beforeModel<Message>(
  step: Step,
  given: readonly Message[],
  read: readonly MessageView[],
  format: MessageFormat<Message>,
  screened: ScreenedResults,
): Promise<ModelRuling<Message>> {
  const { runs, log } = step.parts;
  for (const { role, text } of step.turn.promptsIn(read)) {
    step.recordTrace({ kind: 'prompt', action: role, output: text, success: true, tokensUsed: 0 });
  }
  const { stop = step.checkBudget(), note } = runs.of(log.redact(step.run.runId));
  if (stop) return { action: 'stop', ...stop };

  const views = await screened.screen(step, read);
  let messages = given;
  for (const [at, view] of views.entries()) {
    if (view === read[at]) continue;
    const outputs = (view.results ?? []).map(({ output }) => output);
    messages = messages.with(at, format.withOutputs(given[at] as Message, outputs));
  }

  const { maxContextTokens } = step.settings;
  if (maxContextTokens !== undefined) {
    const trimmed = trimConversation(step, messages, views, format, maxContextTokens);
    if ('stop' in trimmed) return { action: 'stop', ...trimmed.stop };
    ({ messages } = trimmed);
  }
  if (note) messages = [...messages, format.userMessage(notice('note', note))];
  return { action: 'continue', messages: messages as Message[] };
}

/** All the text that a model reads in these messages. */
export function promptText(views: readonly MessageView[]): string {
  return views
    .flatMap(({ text, calls = [], results = [] }) => [
      text,
      ...calls.map(({ input }) => toText(input)),
      ...results.map(({ output }) => readResult(output).text),
    ])
    .join('\n');
}

/** Counts that make no sense are estimated instead, so that the call does not slip past a budget. */
function trustedUsage(usage: unknown): TokenUsage | undefined {
  try {
    const counts = readUsage(usage);
    return counts && counts.inputTokens + counts.outputTokens > 0 ? counts : undefined;
  } catch {
    return undefined;
  }
}

export function afterModel(step: Step, call: FinishedModelCall): void {
  const { failed = false, prompt } = call;
  const usage = trustedUsage(call.usage);
  const inputTokens = usage || prompt === undefined ? undefined : step.parts.countTokens(prompt);
  step.recordTrace({
    kind: 'model',
    action: 'assistant',
    input: call.toolCalls?.join(', '),
    output: call.text,
    success: !failed,
    usage,
    inputTokens,
    tokensUsed: failed && !usage && prompt === undefined ? 0 : undefined,
    model: call.model,
    durationMs: call.durationMs,
  });
}
