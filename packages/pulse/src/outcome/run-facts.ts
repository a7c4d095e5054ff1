import type { KnownHealthEvent, TraceCue, TraceSignals } from '@ojas/core';
import { KeyedReducer, type TraceEvent } from '../state/keyed-reducer.js';
import { pushBounded } from '../state/windows.js';

/** Tallies are halved at this many steps, so that an agent that never names its runs is judged on recent work. */
const HORIZON_STEPS = 300;
const REMEMBERED_OUTPUTS = 16;

const NO_TALLIES = {
  steps: 0,
  calls: 0,
  turns: 0,
  failures: 0,
  repeats: 0,
  questions: 0,
  doubts: 0,
  requestChars: 0,
  argumentChars: 0,
  modelChars: 0,
  ungroundedArguments: 0,
  ungroundedText: 0,
};

/** What has happened in one run, over all its agents. */
export interface RunFacts {
  tallies: typeof NO_TALLIES;
  /** Of the latest calls that had arguments or a result, weighted by halves from the newest. */
  recentFailures: number;
  lastResultEmpty: boolean;
  outputs: number[];
  /** The model's latest words, until a call overtakes them. */
  lastWords?: { cues: readonly TraceCue[]; isReply: boolean; untouched: number };
}

function readCall(facts: RunFacts, success: boolean, signals: TraceSignals): void {
  const { tallies } = facts;
  const empty = signals.cues?.includes('empty') === true;
  tallies.calls++;
  tallies.argumentChars += signals.chars;
  tallies.ungroundedArguments += signals.ungrounded ?? 0;
  // A call with no arguments and no result, such as one that hands in the work, says nothing of the work.
  if (empty && signals.chars <= '{}'.length) return;
  facts.recentFailures = (facts.recentFailures + Number(!success)) / 2;
  facts.lastResultEmpty = empty;
  facts.lastWords = undefined;
}

function readModelTurn(facts: RunFacts, isReply: boolean, signals: TraceSignals): void {
  const { tallies } = facts;
  const { cues = [], untouched = 0 } = signals;
  tallies.turns++;
  tallies.modelChars += signals.chars;
  tallies.doubts += signals.doubts ?? 0;
  tallies.ungroundedText += signals.ungrounded ?? 0;
  tallies.questions += Number(cues.includes('asks_user'));
  facts.lastWords = { cues, isReply, untouched };
}

function readTrace(facts: RunFacts, { details }: TraceEvent, signals: TraceSignals): void {
  const { tallies } = facts;
  if (details.kind === 'prompt') {
    tallies.requestChars += signals.chars;
    // The opening request may well be about an error.
    if (tallies.turns > 0 && signals.cues?.includes('complains')) tallies.failures++;
    return;
  }
  if (details.kind === 'tool') readCall(facts, details.success, signals);
  else readModelTurn(facts, details.input === '', signals);
  tallies.steps++;
  tallies.failures += Number(!details.success);

  if (details.output === '' || signals.cues?.includes('pending')) return;
  // Many different calls rightly answer "ok", so a result repeats only together with its call.
  const print = signals.result ^ (signals.call ?? 0);
  if (facts.outputs.includes(print)) tallies.repeats++;
  else pushBounded(facts.outputs, print, REMEMBERED_OUTPUTS);
}

export class RunFactsReducer extends KeyedReducer<RunFacts> {
  #latestRunId = '';

  apply(event: KnownHealthEvent): void {
    if (event.eventType !== 'trace_recorded') return;
    const { signals, kind, action, runId = '' } = event.details;
    if (!signals || (kind === 'prompt' && action === 'system')) return;
    this.#latestRunId = runId;
    const facts = this.states.touch(runId, () => ({
      tallies: { ...NO_TALLIES },
      recentFailures: 0,
      lastResultEmpty: false,
      outputs: [],
    }));
    readTrace(facts, event, signals);
    const { tallies } = facts;
    if (tallies.steps < HORIZON_STEPS) return;
    for (const key of Object.keys(tallies) as (keyof typeof tallies)[]) tallies[key] /= 2;
  }

  override restore(entries: [string, RunFacts][]): void {
    super.restore(entries);
    this.#latestRunId = entries.at(-1)?.[0] ?? '';
  }

  of(runId = this.#latestRunId): RunFacts | undefined {
    return this.states.get(runId);
  }
}
