import { type KnownHealthEvent, ratio } from '@ojas/core';
import type { Findings } from '../alerts/findings.js';
import type { ReducerPart } from '../state/combine-reducers.js';
import { countBits } from '../state/windows.js';

/** An observation's weight falls to about a third after this many more steps. */
const MEMORY_STEPS = 50;

/** What a host can report, each of which feeds some check, with the advice for when it is missing. */
const FEEDS = [
  'Record tool calls, which loop detection reads.',
  'Record the model\'s turns (kind "model"), so that giving up and repeated text are seen.',
  'Record prompts (kind "prompt"), so that replies are checked against the request.',
  'Report durationMs, so that slow tools are seen.',
  'Report token counts, so that growing output is seen.',
];
const KIND_FEED = { tool: 1, model: 2, prompt: 4 };
const [DURATION_FEED, TOKEN_FEED] = [8, 16];

interface Tally {
  steps: number;
  soundSteps: number;
  /** A bit for each of `FEEDS` that has been seen. */
  feeds: number;
}

/** The session as a whole. It reads the loop tracker's findings, and so comes after it. */
export class TraceTally implements ReducerPart<Tally> {
  readonly #findings: Findings;
  #tally: Tally = { steps: 0, soundSteps: 0, feeds: 0 };

  constructor(findings: Findings) {
    this.#findings = findings;
  }

  get soundShare(): number | null {
    return ratio(this.#tally.soundSteps, this.#tally.steps);
  }

  get coverage(): number | null {
    return this.#tally.feeds === 0 ? null : countBits(this.#tally.feeds, FEEDS.length) / FEEDS.length;
  }

  /** Advice on the first feed that is missing, once there is any trace. */
  get gap(): string | undefined {
    const { feeds } = this.#tally;
    return feeds === 0 ? undefined : FEEDS.find((_advice, index) => (feeds & (1 << index)) === 0);
  }

  apply(event: KnownHealthEvent): void {
    if (event.eventType !== 'trace_recorded') return;
    const { kind, success, durationMs, signals } = event.details;
    const tally = this.#tally;
    tally.feeds |= KIND_FEED[kind];
    if (durationMs !== undefined) tally.feeds |= DURATION_FEED;
    if (signals?.tokens !== undefined) tally.feeds |= TOKEN_FEED;
    if (kind === 'prompt') return;
    const sound = success && this.#findings.decisionOn(event.seq).action === 'continue';
    tally.steps += 1 - tally.steps / MEMORY_STEPS;
    tally.soundSteps += Number(sound) - tally.soundSteps / MEMORY_STEPS;
  }

  snapshot(): Tally {
    return this.#tally;
  }

  restore(tally: Tally): void {
    this.#tally = tally;
  }
}
