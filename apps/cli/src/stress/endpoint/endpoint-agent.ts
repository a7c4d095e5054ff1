import {
  type AgentAdapter,
  type AgentResult,
  type AgentTool,
  type ContextItem,
  errorMessage,
  OjasError,
  parseJson,
  settleWithin,
  toText,
} from '@ojas/core';
import { ChatClient, ENDPOINT_FAILED, type EndpointSettings, type ToolCall } from './chat-client.js';

const MAX_TOOL_CALLS = 16;

/** The operator's notes become the system message. Nothing is added that would coach the model. */
function openingMessages(task: string, context: readonly ContextItem[]): object[] {
  const textOf = (fromOperator: boolean): string[] =>
    context.filter(({ source }) => (source === 'operator') === fromOperator).map(({ content }) => content);
  const system = textOf(true).join('\n');
  return [
    ...(system ? [{ role: 'system', content: system }] : []),
    { role: 'user', content: `<context>\n${textOf(false).join('\n\n')}\n</context>\n\n${task}` },
  ];
}

async function toolReply(call: ToolCall, tools: readonly AgentTool[], signal?: AbortSignal): Promise<string> {
  const tool = tools.find(({ name }) => name === call.function.name);
  if (!tool) return 'Error: there is no tool of that name.';
  const args = parseJson(toText(call.function.arguments));
  if (args === undefined) return 'Error: the arguments are not valid JSON.';
  return tool.call(args, signal).catch((error: unknown) => `Error: ${errorMessage(error)}`);
}

async function converse(
  client: ChatClient,
  messages: object[],
  tools: readonly AgentTool[],
  signal?: AbortSignal,
): Promise<AgentResult> {
  const offered = tools.map(({ name, description, parameters }) => ({
    type: 'function',
    function: { name, description, parameters },
  }));
  let tokensUsed: number | undefined;
  for (let callsMade = 0; ; ) {
    const { choices, usage } = await client.complete({ messages, tools: offered[0] && offered }, signal);
    if (usage?.total_tokens !== undefined) tokensUsed = (tokensUsed ?? 0) + usage.total_tokens;
    const { message } = choices[0];
    const { content, tool_calls: calls } = message;
    if (!calls?.length) {
      return {
        output: Array.isArray(content) ? content.map(({ text }) => text).join('') : (content ?? ''),
        tokensUsed,
      };
    }
    callsMade += calls.length;
    if (callsMade > MAX_TOOL_CALLS) {
      throw new OjasError('LIMIT_EXCEEDED', `The model asked for more than ${MAX_TOOL_CALLS} tool calls.`);
    }
    messages.push({ ...message, role: 'assistant' });
    for (const call of calls) {
      messages.push({ role: 'tool', tool_call_id: call.id, content: await toolReply(call, tools, signal) });
    }
  }
}

/** A model as an agent. Trouble with the endpoint itself aborts `run`, instead of failing a scenario. */
export async function endpointAgent(
  settings: EndpointSettings,
  timeoutMs: number,
  run: AbortController,
): Promise<AgentAdapter> {
  const client = new ChatClient(settings);
  // Without a first contact, a host that drops every packet would pass for a slow model.
  const greeting = await settleWithin(timeoutMs, (deadline) =>
    client.complete(
      { messages: [{ role: 'user', content: 'Say OK.' }] },
      AbortSignal.any([deadline, run.signal]),
    ),
  );
  run.signal.throwIfAborted();
  if (greeting.status === 'timed_out') throw client.failure(`did not answer within ${timeoutMs} ms.`);
  if (greeting.status === 'rejected') throw greeting.reason;

  const processWithTools: Required<AgentAdapter>['processWithTools'] = async (
    task,
    context,
    tools,
    signal,
  ) => {
    try {
      return await converse(client, openingMessages(task, context), tools, signal);
    } catch (error) {
      if (error instanceof OjasError && error.code === ENDPOINT_FAILED) run.abort(error);
      throw error;
    }
  };
  return {
    process: (task, context, signal) => processWithTools(task, context, [], signal),
    processWithTools,
  };
}
