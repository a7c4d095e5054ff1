import type { RunGuard } from '@ojas/runtime';
import { type OpenModelCall, openModelCall } from '@ojas/runtime/adapter';
import { gateway, type LanguageModel } from 'ai';
import { PROMPT_FORMAT, type PromptMessage, type PromptPart } from './prompt-format.js';

interface StreamPart extends PromptPart {
  delta?: string;
  usage?: unknown;
}

interface CallOptions {
  prompt: PromptMessage[];
  abortSignal?: AbortSignal;
}

/** `wrapLanguageModel` would tie the result to one version of the specification. This keeps the model's own. */
interface ProviderModel {
  specificationVersion: string;
  provider: string;
  modelId: string;
  supportedUrls: unknown;
  doGenerate(options: CallOptions): PromiseLike<{ content: PromptPart[]; usage: unknown }>;
  doStream(options: CallOptions): PromiseLike<{ stream: ReadableStream<StreamPart> }>;
}

class Reply {
  text = '';
  readonly toolCalls: string[] = [];
  failed = false;

  add({ type, text = '', delta = '', toolName = '' }: StreamPart): void {
    if (type === 'text') this.text += text;
    else if (type === 'text-delta') this.text += delta;
    else if (type === 'tool-call') this.toolCalls.push(toolName);
    else if (type === 'error') this.failed = true;
  }

  report(call: OpenModelCall<PromptMessage>, usage: unknown): Promise<void> {
    return call.finish({ text: this.text, toolCalls: this.toolCalls, failed: this.failed, usage });
  }
}

/** Each part goes on at once. Only the last waits, for the usage to be recorded before any tool runs. */
function watchStream(
  call: OpenModelCall<PromptMessage>,
  stream: ReadableStream<StreamPart>,
): ReadableStream<StreamPart> {
  const reply = new Reply();
  const reader = stream.getReader();
  return new ReadableStream({
    async pull(controller) {
      const { done, value: part } = await reader.read().catch(call.fail);
      if (done) {
        await call.cutShort();
        return controller.close();
      }
      reply.add(part);
      if (part.delta !== undefined) call.noteStreamed(part.delta);
      if (part.type === 'finish') await reply.report(call, part.usage);
      controller.enqueue(part);
    },
    async cancel(reason) {
      await Promise.all([call.cutShort(), reader.cancel(reason)]);
    },
  });
}

/** As the SDK does for a model that is given by name. */
function resolve(model: LanguageModel): ProviderModel {
  const provider = globalThis.AI_SDK_DEFAULT_PROVIDER ?? gateway;
  return (typeof model === 'string' ? provider.languageModel(model) : model) as unknown as ProviderModel;
}

export function guardModel(guard: RunGuard, given: LanguageModel): LanguageModel {
  const model = resolve(given);
  const { specificationVersion, provider, modelId, supportedUrls } = model;
  const open = ({ prompt, abortSignal }: CallOptions): Promise<OpenModelCall<PromptMessage>> =>
    openModelCall(guard, { messages: prompt, format: PROMPT_FORMAT, model: modelId, signal: abortSignal });
  const guarded: ProviderModel = {
    specificationVersion,
    provider,
    modelId,
    supportedUrls,
    async doGenerate(options) {
      const call = await open(options);
      const result = await model.doGenerate({ ...options, prompt: call.messages }).then(undefined, call.fail);
      const reply = new Reply();
      for (const part of result.content) reply.add(part);
      await reply.report(call, result.usage);
      return result;
    },
    async doStream(options) {
      const call = await open(options);
      const result = await model.doStream({ ...options, prompt: call.messages }).then(undefined, call.fail);
      return { ...result, stream: watchStream(call, result.stream) };
    },
  };
  return guarded as unknown as LanguageModel;
}
