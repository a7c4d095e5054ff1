import { integerIn, isRecord, type PersistenceStore } from '@ojas/core';
import type { ModelRouterPolicy, OjasConfig, OjasOptions } from '@ojas/runtime';
import * as z from 'zod';
import { idSchema, TOOLSETS } from './calls/access.js';
import type { AuditRecord } from './calls/audit.js';

export const policySchema = z.strictObject({
  /** The toolsets on offer. An HTTP token can have no others. */
  toolsets: z.array(z.enum(TOOLSETS)).min(1).default(['core']),
  /** Whether an agent's first call that records something registers it. */
  autoRegister: z.boolean().default(true),
  /** Without it, any id is allowed. */
  allowedAgentIds: z.array(idSchema).optional(),
  /** Whether registering an agent again may erase it. */
  allowReplaceExisting: z.boolean().default(false),
  maxAgents: integerIn(1).default(256),
  /** 1,024 in memory, and 100,000 with a store. */
  maxSessions: integerIn(1).optional(),
  /** Keeps one agent from using up `maxSessions`. */
  maxSessionsPerAgent: integerIn(1).optional(),
  /** How many runtimes stay loaded. Any other is rebuilt from the store when it is called. */
  maxOpenSessions: integerIn(1).default(256),
  maxMessageBytes: integerIn(1024, 2 ** 28).default(10 * 2 ** 20),
  /** The settings of every session's runtime. An agent's own policy overrides them. */
  runtime: z.custom<OjasConfig>(isRecord).default({}),
  router: z.custom<ModelRouterPolicy>(isRecord).default({}),
});

export type OjasMcpServerPolicy = z.input<typeof policySchema>;
export type Settings = z.output<typeof policySchema>;

/** Sinks and a content store belong to one session, so they cannot be given here for all. */
export type PlugIns = Omit<OjasOptions, 'sinks' | 'contents'>;

export interface OjasMcpServerOptions extends PlugIns {
  /** Without one, state is in memory. The server does not close it. */
  store?: PersistenceStore;
  /** Told of registration, policy changes, safe mode, health checks and quarantine. */
  onAudit?: (record: AuditRecord) => void;
  /** Told of faults that no client caused, or that no client can be told of. */
  onError?: (error: Error) => void;
}
