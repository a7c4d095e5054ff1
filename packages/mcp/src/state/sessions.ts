import { BoundedMap, MemoryPersistenceStore, type PersistenceStore } from '@ojas/core';
import { Ojas, type OjasConfig, OjasSession } from '@ojas/runtime';
import { clientError, isServerFault } from '../calls/client-error.js';
import type { PlugIns, Settings } from '../policy.js';
import { type AgentPolicy, withPolicy } from './agent-policy.js';
import { Registry } from './registry.js';
import { type SessionKey, storeIds } from './store-ids.js';

const MAX_SESSIONS = { inMemory: 1024, stored: 100_000 };
export const RETRIEVAL_TOOL = 'ojas_retrieve_original';

interface OpenSession {
  policy: string;
  session: Promise<OjasSession>;
  /** Whether this server has saved the session's record, which it does before its first write. */
  isRecorded: boolean;
}

/** Cut markers may name the tool for originals only if it is on offer, so no policy can change these. */
function sessionConfig({ runtime, toolsets }: Settings, policy: AgentPolicy): OjasConfig {
  const config = withPolicy(runtime, policy);
  const originals = toolsets.includes('originals')
    ? { retrievalTool: RETRIEVAL_TOOL }
    : { maxOriginalsChars: 1 };
  return { ...config, aahar: { ...config.aahar, ...originals } };
}

/** One runtime for each agent and session, so that none can see or sway another's state. */
export class Sessions {
  readonly store: PersistenceStore;
  readonly registry: Registry;
  readonly #settings: Settings;
  readonly #plugIns: PlugIns;
  /** Dropping one loses nothing: a session holds no resource, and the store settles any race with its successor. */
  readonly #open: BoundedMap<string, OpenSession>;

  constructor(settings: Settings, plugIns: PlugIns, store: PersistenceStore | undefined) {
    const { maxSessions = store ? MAX_SESSIONS.stored : MAX_SESSIONS.inMemory } = settings;
    this.store = store ?? new MemoryPersistenceStore();
    this.registry = new Registry(this.store, { ...settings, maxSessions });
    this.#settings = settings;
    this.#plugIns = plugIns;
    this.#open = new BoundedMap(settings.maxOpenSessions);
    // A bad setting or plug-in must stop the server now, not fail every call.
    new Ojas(settings.runtime, plugIns);
  }

  /** An unknown session looks empty, and takes no place in the registry. */
  async forReading(key: SessionKey): Promise<OjasSession> {
    return this.#load(key, (await this.registry.lookUp(key)).policy).session;
  }

  async forWriting(key: SessionKey, onNewAgent: () => void): Promise<OjasSession> {
    const { policy, hasSession } = await this.registry.lookUp(key);
    if (!hasSession && (await this.registry.addSession(key))) onNewAgent();
    const open = this.#load(key, policy);
    if (!hasSession || !open.isRecorded) {
      await this.store.saveSession({ id: storeIds.session(key), ...key });
      open.isRecorded = true;
    }
    return open.session;
  }

  /** Throws unless a runtime can be built with it, since a stored policy that fails would fail every call. */
  checkPolicy(policy: AgentPolicy): void {
    new Ojas(sessionConfig(this.#settings, policy), this.#plugIns);
  }

  /**
   * For after a write that began a log. If the session was deleted during that call, nothing lists what it
   * wrote, and removing the agent would leave it behind. It is listed again, or else erased and refused.
   */
  async keepListed(key: SessionKey, onNewAgent: () => void): Promise<void> {
    try {
      await this.forWriting(key, onNewAgent);
    } catch (error) {
      // The write is durable, so a failing store must not make the client repeat it. The next one lists it.
      if (isServerFault(clientError(error))) return;
      await this.#erase(key);
      throw error;
    }
  }

  /** The data goes before its entry, so that a crash leaves nothing unlisted, and again for writes in between. */
  async deleteSession(key: SessionKey): Promise<boolean> {
    await this.#erase(key);
    const existed = await this.registry.removeSession(key);
    await this.#erase(key);
    return existed;
  }

  /** Deletes all that an agent has recorded, and leaves it registered. Returns how many sessions it had. */
  async clearAgent(agentId: string): Promise<number> {
    const { sessionIds = [] } = (await this.registry.find(agentId)) ?? {};
    for (const sessionId of sessionIds) await this.deleteSession({ agentId, sessionId });
    await this.store.deleteSession(storeIds.routing(agentId));
    return sessionIds.length;
  }

  /** Raises the events that depend on time, in the loaded sessions that this server has written to. */
  async tick(): Promise<void> {
    const written = [...this.#open.values()].filter(({ isRecorded }) => isRecorded);
    const failures: unknown[] = [];
    for (const { session } of written) {
      await session.then((open) => open.run((ojas) => ojas.tick())).catch((error) => failures.push(error));
    }
    if (failures.length > 0) throw failures[0];
  }

  async #erase(key: SessionKey): Promise<void> {
    this.#open.delete(storeIds.session(key));
    await this.store.deleteSession(storeIds.session(key));
    await this.store.deleteSession(storeIds.scenarios(key));
  }

  #load(key: SessionKey, policy: string): OpenSession {
    const id = storeIds.session(key);
    let open = this.#open.get(id);
    if (open?.policy !== policy) {
      const config = {
        ...sessionConfig(this.#settings, JSON.parse(policy) as AgentPolicy),
        agentId: key.agentId,
      };
      const session = OjasSession.open(this.store, id, config, this.#plugIns);
      session.catch(() => this.#open.delete(id));
      open = { policy, session, isRecorded: false };
    }
    this.#open.set(id, open);
    return open;
  }
}
