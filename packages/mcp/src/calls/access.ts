import { OjasError } from '@ojas/core';
import * as z from 'zod';

export const TOOLSETS = [
  'core',
  'guard',
  'hallucination',
  'originals',
  'routing',
  'distil',
  'stress',
  'handoff',
  'audit',
  'operator',
] as const;
export type Toolset = (typeof TOOLSETS)[number];

export const DEFAULT_ID = 'default';

export const idSchema = z
  .string()
  .min(1)
  .max(200)
  .refine((id) => !/[\p{Cc}\p{Cs}]/u.test(id), { error: 'must be text without control characters' });

/** What one client may do. */
export interface Access {
  /** Who it is, for the audit records. */
  name?: string;
  /** Without it, every agent. */
  agentIds?: readonly string[];
  toolsets: readonly Toolset[];
}

export function mayUse({ agentIds }: Access, agentId: string): boolean {
  return agentIds?.includes(agentId) ?? true;
}

/** A client that has only one agent need not name it. */
export function defaultAgentOf({ agentIds = [] }: Access): string {
  return agentIds.length === 1 ? (agentIds[0] as string) : DEFAULT_ID;
}

/** The same answer whether or not the agent exists, so that it tells nothing about other clients. */
export function requireAccess(access: Access, agentId: string): void {
  if (mayUse(access, agentId)) return;
  const valid = access.agentIds?.slice(0, 20).map((id) => JSON.stringify(id));
  throw new OjasError(
    'AGENT_NOT_ALLOWED',
    `That agent_id is not allowed here. Use one of: ${valid?.join(', ') || '(none)'}.`,
  );
}

/** Leaves only the agents that the server allows at all. */
export function narrowed(access: Access, allowedAgentIds: readonly string[] | undefined): Access {
  return allowedAgentIds
    ? { ...access, agentIds: allowedAgentIds.filter((id) => mayUse(access, id)) }
    : access;
}
