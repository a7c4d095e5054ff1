import type { HealthEvent } from '@ojas/core';
import type { Ojas, RunOptions } from '@ojas/runtime';
import type { PlugIns, Settings } from '../policy.js';
import type { Sessions } from '../state/sessions.js';
import type { SessionKey } from '../state/store-ids.js';
import type { Access } from './access.js';

export interface ServerState {
  settings: Settings;
  plugIns: PlugIns;
  sessions: Sessions;
}

type Callback<Result> = (ojas: Ojas) => Result | Promise<Result>;

/** One request of a client, on a session that it may use. */
export class Call {
  readonly server: ServerState;
  readonly access: Access;
  readonly key: SessionKey;
  /** What the call has made durable, for the audit. */
  readonly events: HealthEvent[] = [];
  hasRegisteredAgent = false;

  constructor(server: ServerState, access: Access, key: SessionKey) {
    this.server = server;
    this.access = access;
    this.key = key;
  }

  /** It throws if the callback changes anything. */
  async read<Result>(callback: Callback<Result>): Promise<Result> {
    return (await this.server.sessions.forReading(this.key)).read(callback);
  }

  /** Resolves once the changes are durable. Unless it is exclusive, the callback may run again. */
  async run<Result>(callback: Callback<Result>, options?: RunOptions): Promise<Result> {
    const { sessions } = this.server;
    const onNewAgent = (): void => {
      this.hasRegisteredAgent = true;
    };
    const session = await sessions.forWriting(this.key, onNewAgent);
    const { outcome, events } = await session.run(async (ojas) => {
      const afterSeq = ojas.log.head.seq;
      const outcome = (async () => callback(ojas))();
      // What a callback logged before it threw is saved, so the audit needs it too.
      await outcome.catch(() => undefined);
      return { outcome, events: ojas.log.getEvents({ afterSeq }) };
    }, options);
    if (events[0]?.seq === 1) await sessions.keepListed(this.key, onNewAgent);
    for (const event of events) this.events.push(event);
    return outcome;
  }
}
