import type { MessageFormat } from './messages/message-format.js';
import type { RunGuard } from './run-guard.js';
import { runStopped } from './run-stopped.js';
import { type FinishedModelCall, promptText } from './steps/model-steps.js';

export interface ModelCallRequest<Message> {
  messages: readonly Message[];
  format: MessageFormat<Message>;
  /** What prices are looked up by, unless the reply names its own. */
  model?: string;
  /** The host's. Once it aborts, a framework may never read on, so the call is recorded at once. */
  signal?: AbortSignal;
}

/** Only the first report of its end counts, since a stream can end in several ways. */
export interface OpenModelCall<Message> {
  /** What to send. */
  messages: Message[];
  /** Notes that the model is writing, in case no whole reply follows. */
  noteStreamed(text: string): void;
  /** Records the reply. */
  finish(reply: Omit<FinishedModelCall, 'durationMs' | 'prompt'>): Promise<void>;
  /** Records a call that ended before its usage was reported. It is charged by estimate. */
  cutShort(this: void): Promise<void>;
  /** Records a failure, and throws it on. It is free only if the model had not begun. */
  fail(this: void, error: unknown): Promise<never>;
}

/** `beforeModel` and `afterModel` for adapters: a stop is thrown, and the call is timed. */
export async function openModelCall<Message>(
  guard: RunGuard,
  { messages, format, model, signal }: ModelCallRequest<Message>,
): Promise<OpenModelCall<Message>> {
  const verdict = await guard.beforeModel({ messages, format });
  if (verdict.action === 'stop') throw runStopped(guard.runId, verdict);
  const startMs = guard.clock();
  let streamed: string | undefined;
  let recorded: Promise<unknown> | undefined;

  const record = async (report: () => FinishedModelCall): Promise<void> => {
    signal?.removeEventListener('abort', onAbort);
    await (recorded ??= guard.afterModel({ ...report(), durationMs: guard.clock() - startMs }));
  };
  const sent = (): string => promptText(verdict.messages.map((message) => format.read(message)));
  const finish: OpenModelCall<Message>['finish'] = (reply) =>
    record(() => ({
      text: streamed,
      ...reply,
      model: reply.model ?? model,
      prompt: reply.failed && streamed !== undefined ? sent() : undefined,
    }));
  const cutShort = (): Promise<void> =>
    record(() => ({ failed: true, text: streamed, model, prompt: sent() }));
  const fail = async (error: unknown): Promise<never> => {
    await finish({ failed: true });
    throw error;
  };
  // Nobody awaits this, and a rejection must not end the host's process.
  const onAbort = (): void => void cutShort().catch(() => undefined);
  signal?.addEventListener('abort', onAbort, { once: true });

  const noteStreamed = (text: string): void => {
    streamed = (streamed ?? '') + text;
  };
  return { messages: verdict.messages, noteStreamed, finish, cutShort, fail };
}
