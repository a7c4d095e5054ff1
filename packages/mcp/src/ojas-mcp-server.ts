import { createRequire } from 'node:module';
import { McpServer } from '@modelcontextprotocol/server';
import { type StdioServerHandle, serveStdio } from '@modelcontextprotocol/server/stdio';
import { integerIn, parseSettings } from '@ojas/core';
import { Ojas, type OjasConfig, type OjasOptions, ojasConfigSchema } from '@ojas/runtime';
import * as z from 'zod';
import { Sessions } from './sessions.js';
import { buildContext } from './tools/build-context.js';
import { getHealth } from './tools/get-health.js';
import { recordTrace } from './tools/record-trace.js';
import { scoreContext } from './tools/score-context.js';

const { version } = createRequire(import.meta.url)('../package.json') as { version: string };

const TOOLS = [buildContext, scoreContext, recordTrace, getHealth];
const TICK_MS = 1000;

const policySchema = z.strictObject({
  maxSessions: integerIn(1).default(1024),
  /** The settings of every session's runtime. */
  runtime: ojasConfigSchema.optional(),
});

export interface OjasMcpServerPolicy {
  maxSessions?: number;
  runtime?: OjasConfig;
}

/** Sinks and a content store belong to one session, so they cannot be given here for all. */
export type OjasMcpServerOptions = Omit<OjasOptions, 'sinks' | 'contents'>;

/** The runtime as an MCP server. Its sessions outlive connections, as the stateless protocol requires. */
export class OjasMcpServer {
  readonly #sessions: Sessions;

  constructor(policy: OjasMcpServerPolicy = {}, options: OjasMcpServerOptions = {}) {
    const { maxSessions } = parseSettings('MCP server', policySchema, policy);
    this.#sessions = new Sessions(
      (agentId) => new Ojas({ ...policy.runtime, agentId }, options),
      maxSessions,
    );
  }

  /** An SDK server for one connection, to put on a transport of your own. */
  createServer(): McpServer {
    const server = new McpServer({ name: 'ojas', version });
    for (const register of TOOLS) register(server, this.#sessions);
    return server;
  }

  /** Serves clients of both protocol eras on this process's stdin and stdout, until stdin ends. */
  serveStdio({ onError }: { onError?: (error: Error) => void } = {}): StdioServerHandle {
    const handle = serveStdio(() => this.createServer(), { onerror: onError });
    const timer = setInterval(() => this.#sessions.tick(), TICK_MS).unref();
    return {
      close(): Promise<void> {
        clearInterval(timer);
        return handle.close();
      },
    };
  }
}
