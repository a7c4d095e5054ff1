import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { Client, StreamableHTTPClientTransport, type Transport } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { OJAS_BIN } from '../ojas-bin.js';

export const OJAS = [OJAS_BIN, 'mcp', '--trusted-single-tenant'];
export const ECHO = [fileURLToPath(new URL('./echo-server.js', import.meta.url))];

/** Starts servers, on loopback and with none of this process's settings, and ends all that it started. */
export class Launcher {
  readonly #token = randomUUID();
  readonly #endings: (() => Promise<unknown>)[] = [];

  overStdio(args: string[]): Promise<Client> {
    return this.#connect(new StdioClientTransport({ command: process.execPath, args }));
  }

  /** Returns the function that connects one more client. */
  async overHttp(args: string[], env: Record<string, string> = {}): Promise<() => Promise<Client>> {
    const child = spawn(process.execPath, [...args, '--http'], {
      env: {
        ...env,
        OJAS_HTTP_TOKEN: this.#token,
        OJAS_HTTP_PORT: '0',
        OJAS_HTTP_REQUESTS_PER_MINUTE: '1000000',
      },
      stdio: ['ignore', 'ignore', 'pipe'],
    });
    const exited = once(child, 'exit');
    this.#endings.push(() => {
      child.kill();
      return exited;
    });
    const [line] = (await once(createInterface(child.stderr), 'line')) as [string];
    const url = /Listening on (.*)/.exec(line)?.[1];
    if (!url) throw new Error(`The server did not start: ${line}`);
    const requestInit = { headers: { authorization: `Bearer ${this.#token}` } };
    return () => this.#connect(new StreamableHTTPClientTransport(new URL(url), { requestInit }));
  }

  async close(): Promise<void> {
    for (const end of this.#endings.splice(0).reverse()) await end();
  }

  async #connect(transport: Transport): Promise<Client> {
    const client = new Client({ name: 'benchmark', version: '1' });
    await client.connect(transport);
    this.#endings.push(() => client.close());
    // As a host does. The client then checks every reply against the tool's output schema.
    await client.listTools();
    return client;
  }
}

/** The structured result. An error result throws, so that a refusal is never timed as a success. */
export async function call<Result>(
  client: Client,
  name: string,
  args: Record<string, unknown>,
): Promise<Result> {
  const reply = await client.callTool({ name, arguments: args });
  if (reply.isError) throw new Error(`${name} failed: ${JSON.stringify(reply.content)}`);
  return reply.structuredContent as Result;
}
