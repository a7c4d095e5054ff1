import { createRequire } from 'node:module';
import type { Readable, Writable } from 'node:stream';
import { McpServer } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { parseSettings } from '@ojas/core';
import { ModelRouter } from '@ojas/runtime';
import { type Access, narrowed, TOOLSETS } from './calls/access.js';
import { Dispatcher } from './calls/dispatcher.js';
import {
  type OjasMcpServerOptions,
  type OjasMcpServerPolicy,
  policySchema,
  type Settings,
} from './policy.js';
import { registerResources } from './resources.js';
import { Sessions } from './state/sessions.js';
import { TOOLS } from './tools/toolsets.js';
import type { HttpPolicy } from './transport/http-policy.js';
import type { HttpHandle } from './transport/http-server.js';
import { StdioTransport } from './transport/stdio-transport.js';

const { version } = createRequire(import.meta.url)('../package.json') as { version: string };

const TICK_MS = 5000;
const INSTRUCTIONS =
  'Ojas guards and measures an agent. Pass retrieved text through ojas_build_context, report each step with ' +
  'ojas_record_trace, and act on a nudge, deny or stop. State is kept apart by agent_id and session_id, which are optional.';

export interface StdioHandle {
  /** Resolves once the input has ended and every call is answered, or on `close`. */
  closed: Promise<void>;
  close(): Promise<void>;
}

/** The runtime as an MCP server. Its sessions outlive connections, as the stateless protocol requires. */
export class OjasMcpServer {
  readonly #settings: Settings;
  readonly #dispatcher: Dispatcher;
  readonly #handles: { close(): Promise<void> }[] = [];
  #ticker: NodeJS.Timeout | undefined;
  #isClosed = false;

  constructor(policy: OjasMcpServerPolicy = {}, options: OjasMcpServerOptions = {}) {
    const { store, onAudit: _onAudit, onError: _onError, ...plugIns } = options;
    const settings = parseSettings('MCP server', policySchema, policy);
    // Built only to have its settings checked at start-up.
    new ModelRouter(settings.router);
    this.#settings = settings;
    const sessions = new Sessions(settings, plugIns, store);
    this.#dispatcher = new Dispatcher({ settings, plugIns, sessions }, options);
  }

  /** An SDK server for one connection, to put on a transport of your own. `access` can only narrow the policy. */
  createServer(access: Partial<Access> = {}): McpServer {
    const { toolsets: offered, allowedAgentIds } = this.#settings;
    const { toolsets: wanted = offered } = access;
    const toolsets = TOOLSETS.filter((name) => offered.includes(name) && wanted.includes(name));
    const granted = narrowed({ ...access, toolsets }, allowedAgentIds);

    const capabilities = { tools: { listChanged: false }, resources: { listChanged: false } };
    const server = new McpServer({ name: 'ojas', version }, { capabilities, instructions: INSTRUCTIONS });
    for (const name of toolsets)
      for (const register of TOOLS[name]) register(server, this.#dispatcher, granted);
    if (toolsets.includes('core')) registerResources(server, this.#dispatcher, granted);
    if (!this.#ticker) this.#scheduleTick();
    return server;
  }

  /** Serves one client of either protocol era, on this process's stdin and stdout by default. */
  serveStdio({
    input = process.stdin,
    output = process.stdout,
  }: {
    input?: Readable;
    output?: Writable;
  } = {}): StdioHandle {
    const transport = new StdioTransport(input, output, this.#settings.maxMessageBytes);
    const handle = serveStdio(() => this.createServer(), { transport, onerror: this.#dispatcher.report });
    this.#handles.push(handle);
    return { closed: transport.closed, close: () => handle.close() };
  }

  /** Serves streamable HTTP at `/mcp`. It rejects if there is no token. */
  async serveHttp(policy: HttpPolicy): Promise<HttpHandle> {
    // Loaded here, so that a stdio server starts without it.
    const { serveHttp } = await import('./transport/http-server.js');
    const handle = await serveHttp(policy, {
      ...this.#settings,
      createServer: (access) => this.createServer(access),
      onError: this.#dispatcher.report,
    });
    this.#handles.push(handle);
    return handle;
  }

  /** Stops serving, and waits for the calls under way. The store can then be closed. */
  async close(): Promise<void> {
    this.#isClosed = true;
    clearTimeout(this.#ticker);
    await Promise.all(this.#handles.splice(0).map((handle) => handle.close()));
    await this.#dispatcher.settled();
  }

  /** Each tick is scheduled by the one before, so that a slow store cannot make them pile up. */
  #scheduleTick(): void {
    if (this.#isClosed) return;
    const tick = (): void => void this.#dispatcher.tick().then(() => this.#scheduleTick());
    this.#ticker = setTimeout(tick, TICK_MS).unref();
  }
}
