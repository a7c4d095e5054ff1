import type { FinishedModelCall, RunGuard } from '@ojas/runtime';
import { activeGuard, type OpenModelCall, openModelCall } from '@ojas/runtime/adapter';
import type { AgentInputItem, Model, ModelRequest, ModelResponse, StreamEvent } from '@openai/agents';
import { ITEM_FORMAT } from './item-format.js';

const guardedModels = new WeakSet<Model>();

function replyOf({ output, usage }: { output: readonly object[]; usage: unknown }): FinishedModelCall {
  const items = output as AgentInputItem[];
  const views = items.filter(({ type }) => type !== 'reasoning').map((item) => ITEM_FORMAT.read(item));
  const toolCalls = views.flatMap(({ calls = [] }) => calls.map(({ tool }) => tool));
  return { text: views.map(({ text }) => text).join(''), toolCalls, usage };
}

/** The instructions are shown to the guard as a first message, which it counts and never removes. */
async function open(
  guard: RunGuard,
  request: ModelRequest,
  model: string | undefined,
): Promise<[OpenModelCall<AgentInputItem>, ModelRequest]> {
  const { input, systemInstructions, signal } = request;
  const system: AgentInputItem[] = systemInstructions
    ? [{ role: 'system', content: systemInstructions }]
    : [];
  const items = [...system, ...(typeof input === 'string' ? [ITEM_FORMAT.userMessage(input)] : input)];
  const call = await openModelCall(guard, { messages: items, format: ITEM_FORMAT, model, signal });
  return [
    call,
    call.messages === items ? request : { ...request, input: call.messages.slice(system.length) },
  ];
}

/** Outside a guarded run it is the model itself. `name` is what prices are looked up by. */
export function guardModel(model: Model, name?: string): Model {
  if (guardedModels.has(model)) return model;

  async function getResponse(given: ModelRequest): Promise<ModelResponse> {
    const guard = activeGuard();
    if (!guard) return model.getResponse(given);
    const [call, request] = await open(guard, given, name);
    const response = await model.getResponse(request).catch(call.fail);
    await call.finish(replyOf(response));
    return response;
  }

  async function* getStreamedResponse(given: ModelRequest): AsyncIterable<StreamEvent> {
    const guard = activeGuard();
    if (!guard) return yield* model.getStreamedResponse(given);
    const [call, request] = await open(guard, given, name);
    try {
      for await (const event of model.getStreamedResponse(request)) {
        if (event.type === 'output_text_delta') call.noteStreamed(event.delta);
        if (event.type === 'response_done') await call.finish(replyOf(event.response));
        yield event;
      }
    } catch (error) {
      await call.fail(error);
    } finally {
      await call.cutShort();
    }
  }

  // The SDK reads a model's class and optional members too, and those may use its private fields.
  const guarded = new Proxy(model, {
    get(target, key) {
      if (key === 'getResponse') return getResponse;
      if (key === 'getStreamedResponse') return getStreamedResponse;
      const member: unknown = Reflect.get(target, key);
      return typeof member === 'function' && key !== 'constructor' ? member.bind(target) : member;
    },
  });
  guardedModels.add(guarded);
  return guarded;
}
