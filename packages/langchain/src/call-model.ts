import { AIMessage, type BaseMessage } from '@langchain/core/messages';
import { isRecord } from '@ojas/core';
import type { FinishedModelCall } from '@ojas/runtime';
import { openModelCall } from '@ojas/runtime/adapter';
import { MESSAGE_FORMAT } from './message-format.js';
import type { RunContext, RunGuards } from './run-guards.js';

/** With structured output, the reply is wrapped in a state update. */
function replyIn(response: unknown): AIMessage | undefined {
  const messages = isRecord(response) && Array.isArray(response.messages) ? response.messages : [response];
  return messages.find((message): message is AIMessage => AIMessage.isInstance(message));
}

function reportOf(reply: AIMessage | undefined): FinishedModelCall {
  if (!reply) return {};
  const { model_name, model = model_name } = reply.response_metadata as Record<string, unknown>;
  return {
    text: reply.text,
    toolCalls: reply.tool_calls?.map(({ name }) => name),
    usage: reply.usage_metadata,
    model: typeof model === 'string' ? model : undefined,
  };
}

/** Tokens stream through LangChain's callbacks, so waiting for the whole reply holds none of them back. */
export async function callModel<Response>(
  guards: RunGuards,
  context: RunContext | undefined,
  messages: readonly BaseMessage[],
  invoke: (messages: BaseMessage[]) => Response | Promise<Response>,
): Promise<Response> {
  const guard = guards.of(context);
  const call = await openModelCall(guard, { messages, format: MESSAGE_FORMAT, signal: context?.signal });
  const response = await Promise.resolve(call.messages).then(invoke).catch(call.fail);
  const reply = replyIn(response);
  await call.finish(reportOf(reply));
  if (!reply?.tool_calls?.length) guards.release(guard);
  return response;
}
