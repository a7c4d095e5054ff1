import { OjasError, type PersistenceStore } from '@ojas/core';
import { isHostileName } from '../screening/names.js';
import type { AgentPolicy } from './agent-policy.js';
import { type Entries, SharedMap } from './shared-map.js';
import { type SessionKey, storeIds } from './store-ids.js';

export interface RegistryLimits {
  autoRegister: boolean;
  maxAgents: number;
  maxSessions: number;
  maxSessionsPerAgent?: number | undefined;
}

export interface RegisteredAgent {
  agentId: string;
  policy: AgentPolicy;
  sessionIds: string[];
}

const AGENT = 'agent/';
const SESSION = storeIds.session({ agentId: '', sessionId: '' }).slice(0, -1);
const NO_POLICY = '{}';

const sessionPrefix = (agentId: string): string => storeIds.session({ agentId, sessionId: '' });
const keysUnder = (entries: Entries, prefix: string): string[] =>
  [...entries.keys()].filter((key) => key.startsWith(prefix));
const sessionIdsOf = (entries: Entries, agentId: string): string[] =>
  keysUnder(entries, sessionPrefix(agentId)).map((key) => entries.get(key) as string);

function unknownAgent(): OjasError {
  return new OjasError(
    'UNKNOWN_AGENT',
    'No agent has that agent_id. Check it, or ask an operator to call ojas_register_agent.',
  );
}

function requireRoom(used: number, limit: number | undefined, what: string, remedy: string): void {
  if (limit === undefined || used < limit) return;
  throw new OjasError('LIMIT_EXCEEDED', `This server is at its limit of ${limit} ${what}. ${remedy}`);
}

function requirePlainId(argument: string, id: string): void {
  if (!isHostileName(id)) return;
  throw new OjasError('INVALID_INPUT', `${argument} reads as a prompt injection. Use a plain name.`);
}

/** Which agents and sessions exist, and each agent's policy. Its limits hold across all servers on a store. */
export class Registry {
  readonly #map: SharedMap;
  readonly #limits: RegistryLimits;

  constructor(store: PersistenceStore, limits: RegistryLimits) {
    this.#map = new SharedMap(store, storeIds.registry);
    this.#limits = limits;
  }

  /** `policy` is JSON, which makes it cheap to compare. An agent that could register itself has an empty one. */
  async lookUp(key: SessionKey): Promise<{ policy: string; hasSession: boolean }> {
    const entries = await this.#map.read();
    const policy = entries.get(AGENT + key.agentId);
    if (policy === undefined && !this.#limits.autoRegister) throw unknownAgent();
    return { policy: policy ?? NO_POLICY, hasSession: entries.has(storeIds.session(key)) };
  }

  async list(isWanted: (agentId: string) => boolean): Promise<RegisteredAgent[]> {
    const entries = await this.#map.read();
    // One pass, since there may be a hundred thousand sessions.
    const sessionIds = new Map<string, string[]>();
    for (const key of keysUnder(entries, SESSION)) {
      const prefix = key.slice(0, key.lastIndexOf('/') + 1);
      const ids = sessionIds.get(prefix) ?? [];
      sessionIds.set(prefix, ids);
      ids.push(entries.get(key) as string);
    }
    return keysUnder(entries, AGENT)
      .map((key) => key.slice(AGENT.length))
      .filter(isWanted)
      .sort()
      .map((agentId) => ({
        agentId,
        policy: JSON.parse(entries.get(AGENT + agentId) as string) as AgentPolicy,
        sessionIds: sessionIds.get(sessionPrefix(agentId))?.sort() ?? [],
      }));
  }

  async find(agentId: string): Promise<RegisteredAgent | undefined> {
    return (await this.list((id) => id === agentId))[0];
  }

  /** At a limit the session is refused, since evicting another would lose state. Returns whether the agent is new. */
  async addSession(key: SessionKey): Promise<boolean> {
    const { autoRegister, maxSessions, maxSessionsPerAgent } = this.#limits;
    const remedy = 'Reuse a session_id, or ask an operator to delete a session.';
    let isNewAgent = false;
    await this.#map.update((entries) => {
      isNewAgent = !entries.has(AGENT + key.agentId);
      if (entries.has(storeIds.session(key))) return [];
      if (isNewAgent && !autoRegister) throw unknownAgent();
      requirePlainId('session_id', key.sessionId);
      const agent = isNewAgent ? [this.#newAgent(entries, key.agentId, NO_POLICY)] : [];
      requireRoom(keysUnder(entries, SESSION).length, maxSessions, 'sessions', remedy);
      requireRoom(
        sessionIdsOf(entries, key.agentId).length,
        maxSessionsPerAgent,
        'sessions an agent',
        remedy,
      );
      return [...agent, [storeIds.session(key), key.sessionId]];
    });
    return isNewAgent;
  }

  /** Returns `false`, and changes nothing, if the agent exists. */
  addAgent(agentId: string, policy: AgentPolicy): Promise<boolean> {
    return this.#map.update((entries) =>
      entries.has(AGENT + agentId) ? [] : [this.#newAgent(entries, agentId, JSON.stringify(policy))],
    );
  }

  async setPolicy(agentId: string, policy: AgentPolicy): Promise<void> {
    await this.#map.update((entries) => {
      if (!entries.has(AGENT + agentId)) throw unknownAgent();
      return [[AGENT + agentId, JSON.stringify(policy)]];
    });
  }

  removeSession(key: SessionKey): Promise<boolean> {
    const id = storeIds.session(key);
    return this.#map.update((entries) => (entries.has(id) ? [[id, null]] : []));
  }

  /** Its sessions must be removed first. */
  removeAgent(agentId: string): Promise<boolean> {
    return this.#map.update((entries) => {
      if (sessionIdsOf(entries, agentId).length > 0) {
        throw new OjasError(
          'INVALID_STATE',
          'The agent began a new session meanwhile. Stop it, and try again.',
        );
      }
      return entries.has(AGENT + agentId) ? [[AGENT + agentId, null]] : [];
    });
  }

  #newAgent(entries: Entries, agentId: string, policy: string): [string, string] {
    requirePlainId('agent_id', agentId);
    const remedy = 'Reuse an agent_id, or ask an operator to remove an agent.';
    requireRoom(keysUnder(entries, AGENT).length, this.#limits.maxAgents, 'agents', remedy);
    return [AGENT + agentId, policy];
  }
}
