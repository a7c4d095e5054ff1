import { BoundedMap, type ContextMeasures, type KnownHealthEvent, type Reducer } from '@ojas/core';

const RECENT_SELECTIONS = 20;
const MAX_AGENTS = 1000;

interface Snapshot {
  recent: Partial<ContextMeasures>[];
  overloaded: [string, boolean][];
}

/** The measures of the latest selections, and which agents are in an overload that was already reported. */
export class SelectionsState implements Reducer<Snapshot> {
  readonly name = 'aahar.selections';
  #recent: Partial<ContextMeasures>[] = [];
  #overloaded = new BoundedMap<string, boolean>(MAX_AGENTS);

  get recent(): readonly Partial<ContextMeasures>[] {
    return this.#recent;
  }

  isOverloaded(agentId: string): boolean {
    return this.#overloaded.has(agentId);
  }

  apply({ eventType, agentId, details }: KnownHealthEvent): void {
    if (eventType === 'context_overload_detected') this.#overloaded.set(agentId, true);
    else if (eventType === 'messages_trimmed')
      this.#remember({ cognitiveLoad: details.tokens / (details.tokenBudget || 1) });
    else if (eventType === 'context_selected') {
      this.#remember(details.measures);
      if (details.offeredTokens <= details.tokenBudget) this.#overloaded.delete(agentId);
    }
  }

  snapshot(): Snapshot {
    return { recent: this.#recent, overloaded: [...this.#overloaded] };
  }

  restore({ recent, overloaded }: Snapshot): void {
    this.#recent = recent;
    this.#overloaded = new BoundedMap(MAX_AGENTS, overloaded);
  }

  #remember(measures: Partial<ContextMeasures>): void {
    this.#recent = [...this.#recent.slice(1 - RECENT_SELECTIONS), measures];
  }
}
