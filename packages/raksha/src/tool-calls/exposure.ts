import { BoundedMap, type KnownHealthEvent, type Reducer } from '@ojas/core';

const MAX_AGENTS = 10_000;

/** The `seq` of the event at which an agent last read each kind of text. */
export interface Exposure {
  private?: number;
  untrusted?: number;
}

/** What each agent has read, and so could leak or be steered by. */
export class Exposures implements Reducer<[string, Exposure][]> {
  readonly name = 'raksha.exposure';
  #agents = new BoundedMap<string, Exposure>(MAX_AGENTS);

  of(agentId: string): Readonly<Exposure> {
    return this.#agents.get(agentId) ?? {};
  }

  apply(event: KnownHealthEvent): void {
    switch (event.eventType) {
      case 'tool_call_checked':
        // A call that needed approval may have got it.
        if (event.details.action === 'deny') break;
        for (const capability of event.details.capabilities) {
          if (capability === 'private' || capability === 'untrusted') this.#mark(event, capability);
        }
        break;
      case 'context_defended':
        if (event.details.readUntrusted) this.#mark(event, 'untrusted');
        break;
      case 'exposure_reset':
        this.#agents.delete(event.agentId);
        break;
    }
  }

  snapshot(): [string, Exposure][] {
    return [...this.#agents];
  }

  restore(snapshot: [string, Exposure][]): void {
    this.#agents = new BoundedMap(MAX_AGENTS, snapshot);
  }

  #mark({ agentId, seq }: KnownHealthEvent, kind: keyof Exposure): void {
    this.#agents.touch(agentId, () => ({}))[kind] = seq;
  }
}
