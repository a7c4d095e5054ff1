import { errorMessage, type OjasError, systemClock } from '@ojas/core';
import type { OjasMcpServerOptions } from '../policy.js';
import { storeIds } from '../state/store-ids.js';
import { type Access, DEFAULT_ID, defaultAgentOf, requireAccess } from './access.js';
import { type AuditNote, noteOfEvent } from './audit.js';
import { Call, type ServerState } from './call.js';
import { clientError, isServerFault } from './client-error.js';
import { Turns } from './turns.js';

export interface SessionArguments {
  agent_id?: string | undefined;
  session_id?: string | undefined;
}

/** What a tool or a resource does. */
export interface Operation<Args extends SessionArguments = SessionArguments, Result = unknown> {
  name: string;
  /** It names no agent, and checks access to each one itself. */
  spansAgents?: boolean;
  run(args: Args, call: Call): Promise<Result>;
  audit?: {
    operation: string;
    args?(args: Args): AuditNote['args_summary'];
    result(result: Result): AuditNote['result_summary'];
  };
}

const AUTO_REGISTERED: AuditNote = {
  operation: 'register_agent',
  args_summary: { automatic: true },
  result_summary: { registered: true },
};

/** The one way from a client to the sessions: it checks access, writes the audit, and words the errors. */
export class Dispatcher {
  readonly state: ServerState;
  readonly #options: OjasMcpServerOptions;
  /** A client need not wait for one call before it sends the next, and steps mean little out of order. */
  readonly #turns = new Turns();

  constructor(state: ServerState, options: OjasMcpServerOptions) {
    this.state = state;
    this.#options = options;
  }

  /** It rejects only with an `OjasError` that the client may read. */
  async dispatch<Args extends SessionArguments, Result>(
    operation: Operation<Args, Result>,
    args: Args,
    access: Access,
  ): Promise<Result> {
    const key = {
      agentId: args.agent_id ?? defaultAgentOf(access),
      sessionId: args.session_id ?? DEFAULT_ID,
    };
    const call = new Call(this.state, access, key);
    const startMs = performance.now();
    try {
      if (!operation.spansAgents) requireAccess(access, key.agentId);
      const result = await this.#turns.take(storeIds.session(key), () => operation.run(args, call));
      this.#audit(operation, args, call, startMs, () => operation.audit?.result(result) ?? {});
      return result;
    } catch (thrown) {
      const error = this.forClient(thrown);
      this.#audit(operation, args, call, startMs, () => ({ error: error.code }));
      throw error;
    }
  }

  /** Raises the events that depend on time. It never rejects. */
  tick(): Promise<void> {
    return this.#turns.take('tick', () => this.state.sessions.tick()).catch(this.report);
  }

  settled(): Promise<void> {
    return this.#turns.settled();
  }

  /** Words an error for the client. If it is the server's fault, the operator gets the original. */
  forClient(thrown: unknown): OjasError {
    const error = clientError(thrown);
    if (isServerFault(error)) this.report(thrown);
    return error;
  }

  readonly report = (error: unknown): void => {
    try {
      this.#options.onError?.(error instanceof Error ? error : new Error(errorMessage(error)));
    } catch {
      // There is nobody left to tell.
    }
  };

  #audit<Args extends SessionArguments, Result>(
    { name, audit }: Operation<Args, Result>,
    args: Args,
    call: Call,
    startMs: number,
    summarise: () => AuditNote['result_summary'],
  ): void {
    const { onAudit, clock = systemClock } = this.#options;
    if (!onAudit) return;
    const notes = audit
      ? [{ operation: audit.operation, args_summary: audit.args?.(args) ?? {}, result_summary: summarise() }]
      : call.events.flatMap((event) => noteOfEvent(event, name) ?? []);
    if (call.hasRegisteredAgent) notes.unshift(AUTO_REGISTERED);
    const durationMs = Math.round(10 * (performance.now() - startMs)) / 10;
    for (const note of notes) {
      try {
        const timestamp = new Date(clock()).toISOString();
        onAudit({ timestamp, ...call.key, ...note, durationMs, client: call.access.name });
      } catch (error) {
        this.report(error);
      }
    }
  }
}
