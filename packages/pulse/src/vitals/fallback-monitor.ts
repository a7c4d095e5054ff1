import type { KnownHealthEvent } from '@ojas/core';
import type { Findings } from '../alerts/findings.js';
import { KeyedReducer } from '../state/keyed-reducer.js';
import { countBits, pushBit } from '../state/windows.js';
import type { FallbackSettings } from './vitals-policy.js';

const WINDOW = 20;
const FALLBACK_NAME = /fallback/i;

/** Notices an agent that works only because its second choices do. */
export class FallbackMonitor extends KeyedReducer<{ uses: number; overused: boolean }> {
  readonly #names: Set<string>;
  readonly #maxUses: number;
  readonly #findings: Findings;

  constructor({ names, maxShare }: FallbackSettings, capacity: number, findings: Findings) {
    super(capacity);
    this.#names = new Set(names);
    this.#maxUses = maxShare * WINDOW;
    this.#findings = findings;
  }

  apply(event: KnownHealthEvent): void {
    if (event.eventType !== 'trace_recorded' || event.details.kind === 'prompt') return;
    const { action, model } = event.details;
    const isFallback = this.#isFallback(action) || (model !== undefined && this.#isFallback(model));
    if (!isFallback && !this.states.has(event.agentId)) return;
    const state = this.states.touch(event.agentId, () => ({ uses: 0, overused: false }));
    state.uses = pushBit(state.uses, isFallback);
    const fallbacks = countBits(state.uses, WINDOW);
    if (fallbacks <= this.#maxUses / 2) state.overused = false;
    if (state.overused || fallbacks <= this.#maxUses) return;

    state.overused = true;
    this.#findings.raise(event, {
      eventType: 'fallback_overused',
      severity: 'low',
      details: {
        fallbacks,
        steps: WINDOW,
        message: `A fallback was used ${fallbacks} times within ${WINDOW} steps.`,
      },
      recommendedAction: 'Find out why the first choice keeps failing.',
    });
  }

  activeAlerts(): string[] {
    return [...this.states].flatMap(([agentId, { overused }]) =>
      overused ? [`"${agentId}" leans on its fallbacks. Find out why the first choice keeps failing.`] : [],
    );
  }

  #isFallback(name: string): boolean {
    return this.#names.has(name) || FALLBACK_NAME.test(name);
  }
}
