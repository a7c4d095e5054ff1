import { localhostAllowedHostnames } from '@modelcontextprotocol/server';
import { integerIn, OjasError, parseSettings } from '@ojas/core';
import * as z from 'zod';
import type { HttpToken } from './tokens.js';

const LOOPBACK = ['127.0.0.1', '::1', 'localhost'];

const hostnames = z.array(
  z
    .string()
    .regex(/^(?:[\w.-]+|\[[\da-f:]+\])$/i, { error: 'must be a host name, without a scheme or a port' }),
);

const httpSchema = z.strictObject({
  tokens: z.unknown(),
  host: z.string().min(1).default('127.0.0.1'),
  /** 0 takes any free port. */
  port: integerIn(0, 65_535).default(8765),
  /** The names that clients reach the server by, besides those of loopback. */
  allowedHosts: hostnames.default([]),
  /** The hosts of the web pages that may call it, besides loopback. */
  allowedOrigins: hostnames.default([]),
  /** For each token, on each server. */
  requestsPerMinute: integerIn(1).default(6000),
});

export interface HttpPolicy extends z.input<typeof httpSchema> {
  tokens: readonly HttpToken[];
}

export type HttpSettings = z.output<typeof httpSchema>;

export function parseHttpPolicy(policy: HttpPolicy): HttpSettings {
  const settings = parseSettings('MCP HTTP', httpSchema, { ...policy, tokens: policy?.tokens ?? [] });
  if (!LOOPBACK.includes(settings.host) && settings.allowedHosts.length === 0) {
    throw new OjasError(
      'INVALID_SETTING',
      `To listen on ${settings.host}, name the allowed hosts: those by which clients reach this server.`,
    );
  }
  const local = localhostAllowedHostnames();
  return {
    ...settings,
    allowedHosts: [...local, ...settings.allowedHosts],
    allowedOrigins: [...local, ...settings.allowedOrigins],
  };
}
