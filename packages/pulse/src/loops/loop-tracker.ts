import type { KnownHealthEvent, TraceSignals } from '@ojas/core';
import type { Findings } from '../alerts/findings.js';
import { KeyedReducer, pairKey } from '../state/keyed-reducer.js';
import { isOpaque, type TraceEvent } from '../state/trace-event.js';
import { pushBounded } from '../state/windows.js';
import { findCallLoop } from './call-rules.js';
import { failsDifferently, noteRetry } from './honest-failures.js';
import { adviceFor, LOOP_REMEDY, LOOP_SEVERITY } from './loop-decision.js';
import { type LoopSettings, WINDOW } from './loop-policy.js';
import {
  type Call,
  type Denial,
  isRepeatOf,
  isSterner,
  type Loop,
  type LoopState,
  markProgress,
  rungReached,
} from './loop-state.js';
import type { RunNews } from './run-news.js';
import { judgeWait } from './polling-budget.js';

/** "OK" and "Done." are said often in honest work. */
const MIN_TEXT_CHARS = 12;
/** A run does not say that it has ended, so its loop counts as active for this many more events. */
const ACTIVE_FOR_EVENTS = 1000;

/** Follows each agent in each run, and judges every trace against the ones before it. */
export class LoopTracker extends KeyedReducer<LoopState> {
  readonly #settings: LoopSettings;
  readonly #news: RunNews;
  readonly #findings: Findings;

  constructor(settings: LoopSettings, capacity: number, news: RunNews, findings: Findings) {
    super(capacity);
    this.#settings = settings;
    this.#news = news;
    this.#findings = findings;
  }

  apply(event: KnownHealthEvent): void {
    if (event.eventType === 'call_denied') {
      const denial = this.states.get(pairKey(event.agentId, event.details.runId))?.denial;
      if (denial) denial.refusals++;
    }
    if (event.eventType !== 'trace_recorded') return;
    const { kind, signals } = event.details;
    if (!signals || kind === 'prompt') return;
    const state = this.#advance(event, signals);
    const loop =
      kind === 'tool' ? this.#readCall(event, signals, state) : this.#readText(event, signals, state);
    if (loop) this.#answer(event, state, loop);
  }

  /** The denial that covers a call, unless a pause or a new instruction has lifted it. */
  denialOf(
    agentId: string,
    runId: string | undefined,
    printCall: (failed: boolean) => number,
    nowMs: number,
  ): Denial | undefined {
    const state = this.states.get(pairKey(agentId, runId));
    const denied = state?.denial?.calls;
    if (!denied || !(denied.includes(printCall(true)) || denied.includes(printCall(false)))) return undefined;
    const paused = nowMs - state.lastAtMs > this.#settings.forgetAfterMs;
    return paused || this.#news.of(runId).promptSeq > state.progressSeq ? undefined : state.denial;
  }

  /** The last event that brought something new to a trace's agent and run. */
  lastProgressSeq({ agentId, details }: TraceEvent): number {
    return this.states.get(pairKey(agentId, details.runId))?.progressSeq ?? 0;
  }

  /** The messages of the loops that are still going. */
  activeAlerts(): string[] {
    const states = [...this.states.values()];
    const sinceSeq = (states.at(-1)?.lastSeq ?? 0) - ACTIVE_FOR_EVENTS;
    return states.flatMap(({ answered, lastSeq }) =>
      answered && lastSeq > sinceSeq ? [answered.message] : [],
    );
  }

  #advance({ seq, agentId, details }: TraceEvent, signals: TraceSignals): LoopState {
    const { runId, atMs, cost } = details;
    const state = this.states.touch(pairKey(agentId, runId), () => ({
      calls: [],
      texts: [],
      progressSeq: 0,
      lastSeq: seq,
      lastAtMs: atMs,
    }));
    const { promptSeq } = this.#news.of(runId);
    if (promptSeq > state.progressSeq) markProgress(state, promptSeq);

    const pauseMs = Math.max(0, atMs - state.lastAtMs);
    const { forgetAfterMs, polling } = this.#settings;
    if (pauseMs > Math.max(forgetAfterMs, state.wait ? polling.maxWaitMs : 0)) {
      state.calls = [];
      state.texts = [];
      markProgress(state, seq - 1);
    } else if (state.wait) {
      state.wait.elapsedMs += pauseMs;
      state.wait.tokens += cost?.tokens ?? signals.tokens ?? 0;
      state.wait.costUsd += cost?.usd ?? 0;
    }
    state.lastSeq = seq;
    state.lastAtMs = atMs;
    return state;
  }

  #readCall({ seq, details }: TraceEvent, signals: TraceSignals, state: LoopState): Loop | undefined {
    const { action: tool, success } = details;
    const call: Call = { seq, call: signals.call ?? 0, result: signals.result, tool, failed: !success };
    const isNew = isOpaque(details) || !state.calls.some((other) => isRepeatOf(call, other));
    // A host may hand the refusal back as the call's result. That is not news, and must not lift the denial.
    if (isNew && state.denial?.refusals && state.denial.calls.includes(call.call)) return undefined;

    if (state.texts.length > 0) state.texts = [];
    if (!success && noteRetry(call, details, state)) return undefined;
    if (isNew && (success || failsDifferently(call, state))) markProgress(state, seq);
    const { polling } = this.#settings;
    if (success && (signals.cues?.includes('pending') || polling.tools.includes(tool))) {
      state.wait ??= { calls: 0, elapsedMs: 0, tokens: 0, costUsd: 0 };
    }
    // While it waits, an agent's other repeats, such as its sleeps, are part of the wait.
    if (state.wait && success && !isNew) {
      state.wait.calls++;
      const loop = judgeWait(call, state.wait, polling);
      // Asking again is expected here, so one nudge is enough.
      return loop?.action === 'nudge' && state.answered ? undefined : loop;
    }
    pushBounded(state.calls, call, WINDOW);
    return isNew && success ? undefined : findCallLoop(call, state, this.#settings);
  }

  #readText({ seq, details }: TraceEvent, signals: TraceSignals, state: LoopState): Loop | undefined {
    if (signals.chars < MIN_TEXT_CHARS) return undefined;
    const text = { seq, call: 0, result: signals.result };
    const { messageSeq } = this.#news.of(details.runId);
    if (messageSeq === seq && state.texts.length > 0 && !state.denial) state.answered = undefined;
    pushBounded(state.texts, text, WINDOW);

    const steps = state.texts.filter((other) => other.seq >= messageSeq && isRepeatOf(text, other));
    const action = rungReached(this.#settings.repeatedText, steps.length);
    const loop = { rule: 'repeated_text', repeats: steps.length, steps } as const;
    const deed = details.success ? 'said the same thing' : 'call failed in the same way';
    if (action) return { ...loop, action, observation: `The model ${deed} ${steps.length} times.` };
    if (!signals.cues?.includes('chants')) return undefined;
    return { ...loop, action: 'nudge', observation: 'The model wrote one passage over and over.' };
  }

  #answer(event: TraceEvent, state: LoopState, { rule, action, repeats, observation, steps }: Loop): void {
    const message = `${observation} ${adviceFor(rule, action)}`;
    const tool = event.details.kind === 'tool' ? event.details.action : undefined;
    this.#findings.decide(event.seq, { action, rule, message });
    if (action !== 'nudge' && tool !== undefined) {
      const calls = [...new Set(steps.map(({ call }) => call))];
      state.denial = { rule, seq: event.seq, calls, refusals: 0, stopped: action === 'stop' };
    }
    // Every repeat gets its decision, but only a step up the ladder is worth an event.
    if (!isSterner({ action }, state.answered)) return;
    state.answered = { action, message: observation };
    this.#findings.raise(event, {
      eventType: 'loop_detected',
      severity: LOOP_SEVERITY[action],
      details: { rule, action, tool, repeats, message },
      recommendedAction: LOOP_REMEDY[action],
      causes: steps.slice(0, -1).map(({ seq }) => seq),
    });
  }
}
