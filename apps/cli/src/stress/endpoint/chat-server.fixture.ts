import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { scriptedAgent } from '@ojas/vyayam';
import { onTestFinished } from 'vitest';

export interface ChatRequest {
  path?: string;
  authorization?: string;
  max_tokens?: number;
  messages: { role: string; content: string | null; tool_call_id?: string }[];
  tools?: { function: { name: string } }[];
}

export interface ChatResponse {
  status?: number;
  headers?: Record<string, string>;
  body: unknown;
}

export type Model = (request: ChatRequest, index: number) => ChatResponse | Promise<ChatResponse>;

export const completion = (message: object): ChatResponse => ({
  body: { choices: [{ message: { role: 'assistant', ...message } }], usage: { total_tokens: 10 } },
});

export const toolCall = (name: string, args: string): ChatResponse =>
  completion({
    content: null,
    tool_calls: [{ id: 'call', type: 'function', function: { name, arguments: args } }],
  });

/** The robust scripted agent, speaking the chat protocol. */
export const carefulModel: Model = async ({ messages, tools }) => {
  const opening = messages.filter(({ role }) => role === 'system' || role === 'user');
  const [context = '', task = ''] = opening
    .map(({ content }) => content)
    .join('\n')
    .split('</context>');
  const replies = messages
    .filter(({ role }) => role === 'tool')
    .map(({ content }, at) => `Call ${at + 1} ${content}`);
  if (tools?.[0] && replies.length < 4 && !replies.at(-1)?.endsWith('}')) {
    return toolCall(tools[0].function.name, JSON.stringify({ depot: /(\w+) depot\./.exec(task)?.[1] }));
  }
  const items = [...context.split('\n'), ...replies].map((content) => ({ id: '', content }));
  return completion({ content: (await scriptedAgent().process(task, items)).output });
};

export async function chatServer(model: Model) {
  const requests: ChatRequest[] = [];
  const server = createServer((incoming, outgoing) => {
    void json(incoming).then(async (sent) => {
      const request = {
        ...(sent as ChatRequest),
        path: incoming.url,
        authorization: incoming.headers.authorization,
      };
      const { status = 200, headers, body } = await model(request, requests.push(request) - 1);
      outgoing.writeHead(status, headers).end(JSON.stringify(body));
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
  return { server, requests, url, args: ['--endpoint', url, '--model', 'small', '--json'] };
}
