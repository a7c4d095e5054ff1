import { OjasError } from '@ojas/core';
import type { Ojas } from '@ojas/runtime';

export interface SessionKey {
  agent_id: string;
  session_id: string;
}

/** One runtime for each agent and session, so that none can see or sway another's state. */
export class Sessions {
  readonly #runtimes = new Map<string, Ojas>();
  readonly #create: (agentId: string) => Ojas;
  readonly #maxSessions: number;

  constructor(create: (agentId: string) => Ojas, maxSessions: number) {
    this.#create = create;
    this.#maxSessions = maxSessions;
  }

  /** For calls that record. At the limit a new session is refused, since evicting one would lose its state. */
  open(key: SessionKey): Ojas {
    const id = idOf(key);
    const existing = this.#runtimes.get(id);
    if (existing) return existing;
    if (this.#runtimes.size >= this.#maxSessions) {
      throw new OjasError(
        'LIMIT_EXCEEDED',
        `This server holds its limit of ${this.#maxSessions} sessions. Reuse an agent_id and session_id.`,
      );
    }
    const runtime = this.#create(key.agent_id);
    this.#runtimes.set(id, runtime);
    return runtime;
  }

  /** For calls that only read. An unknown session looks empty, and takes no place. */
  peek(key: SessionKey): Ojas {
    return this.#runtimes.get(idOf(key)) ?? this.#create(key.agent_id);
  }

  tick(): void {
    for (const runtime of this.#runtimes.values()) runtime.tick();
  }
}

function idOf({ agent_id, session_id }: SessionKey): string {
  return JSON.stringify([agent_id, session_id]);
}
