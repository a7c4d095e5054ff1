import type { KnownHealthEvent, TraceCue, TraceSignals } from '@ojas/core';
import { effectOf } from '../signals/tool-effect.js';
import { KeyedReducer } from '../state/keyed-reducer.js';
import { isOpaque, type TraceEvent } from '../state/trace-event.js';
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
  complaints: 0,
  questions: 0,
  doubts: 0,
  changes: 0,
  followUpChars: 0,
  argumentChars: 0,
  modelChars: 0,
  ungroundedArguments: 0,
  ungroundedText: 0,
};

/** What has happened in one run, over all its agents. */
export interface RunFacts {
  tallies: typeof NO_TALLIES;
  /** What the user said before the agent's first step. */
  request: { chars: number; cues: TraceCue[] };
  /** Of the latest calls, weighted by halves from the newest. */
  recentFailures: number;
  /** Failures and repeats since the last step that brought something new. */
  fruitlessSteps: number;
  /** Whether any call may have done more than look. */
  acted: boolean;
  lastResultEmpty: boolean;
  outputs: number[];
  /** The model's latest words, until a call overtakes them. */
  lastWords?: { cues: readonly TraceCue[]; isReply: boolean; untouched: number };
}

function newFacts(): RunFacts {
  return {
    tallies: { ...NO_TALLIES },
    request: { chars: 0, cues: [] },
    recentFailures: 0,
    fruitlessSteps: 0,
    acted: false,
    lastResultEmpty: false,
    outputs: [],
  };
}

function readPrompt({ tallies, request }: RunFacts, { chars, cues = [] }: TraceSignals): void {
  if (tallies.steps === 0) {
    request.chars += chars;
    request.cues = [...new Set([...request.cues, ...cues])];
    return;
  }
  tallies.followUpChars += chars;
  tallies.complaints += Number(cues.includes('complains'));
}

function isRepeat({ outputs }: RunFacts, { call = 0, result }: TraceSignals): boolean {
  // Many different calls rightly answer "ok", so a result repeats only together with its call.
  const print = result ^ call;
  if (outputs.includes(print)) return true;
  pushBounded(outputs, print, REMEMBERED_OUTPUTS);
  return false;
}

function readCall(facts: RunFacts, details: TraceEvent['details'], signals: TraceSignals): void {
  const { action, success, input } = details;
  const { tallies } = facts;
  const { cues = [], chars, ungrounded = 0 } = signals;
  const effect = effectOf(action);
  tallies.calls++;
  tallies.argumentChars += chars;
  tallies.ungroundedArguments += ungrounded;
  tallies.changes += Number(effect === 'changes');
  facts.acted ||= effect !== 'looks';
  // A call with no arguments and no result, such as one that hands in the work, says nothing of the work.
  if (cues.includes('empty') && input === '{}') return;

  const repeated = !isOpaque(details) && !cues.includes('pending') && isRepeat(facts, signals);
  tallies.repeats += Number(repeated);
  facts.fruitlessSteps = success && !repeated ? 0 : facts.fruitlessSteps + 1;
  facts.recentFailures = (facts.recentFailures + Number(!success)) / 2;
  facts.lastResultEmpty = cues.includes('empty') && effect !== 'changes' && !isOpaque(details);
  facts.lastWords = undefined;
}

function readModelTurn(
  facts: RunFacts,
  { input, success }: TraceEvent['details'],
  signals: TraceSignals,
): void {
  const { tallies } = facts;
  const { cues = [], chars, doubts = 0, ungrounded = 0, untouched = 0 } = signals;
  const isReply = input === '';
  const repeated = chars > 0 && isRepeat(facts, signals);
  tallies.turns++;
  tallies.repeats += Number(repeated);
  tallies.modelChars += chars;
  tallies.doubts += doubts;
  tallies.ungroundedText += ungrounded;
  tallies.questions += Number(cues.includes('asks_user'));
  if (!success || (isReply && repeated)) facts.fruitlessSteps++;
  else if (isReply && tallies.calls === 0) facts.fruitlessSteps = 0;
  facts.lastWords = { cues, isReply: isReply && success, untouched };
}

export class RunFactsReducer extends KeyedReducer<RunFacts> {
  #latestRunId = '';

  apply(event: KnownHealthEvent): void {
    if (event.eventType !== 'trace_recorded') return;
    const { details } = event;
    const { signals, kind, runId = '' } = details;
    if (!signals || (kind === 'prompt' && details.action === 'system')) return;
    this.#latestRunId = runId;
    const facts = this.states.touch(runId, newFacts);
    if (kind === 'prompt') return readPrompt(facts, signals);
    if (kind === 'tool') readCall(facts, details, signals);
    else readModelTurn(facts, details, signals);

    const { tallies } = facts;
    tallies.failures += Number(!details.success);
    if (++tallies.steps < HORIZON_STEPS) return;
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
