import { clamp, type TraceCue } from '@ojas/core';
import type { RunFacts } from './run-facts.js';

export interface Feature {
  /** Said of a run in which the feature is high. */
  reason: string;
  /** Every run has some of a size, so the reason is true only from this value up. */
  notableFrom?: number;
  /** 0 when all is well. More is never better, and no value is unbounded. */
  measure(facts: RunFacts): number;
}

const MAX_UNITS = 20;
/** A request longer than this is a written brief for a bigger job. */
const PLAIN_REQUEST_CHARS = 600;
/** Past this multiple, a brief grows by pasted logs and code, and not by more work. */
const MAX_JOB_SCALE = 8;

/** Grows with the order of magnitude, and levels off. */
function magnitude(units: number): number {
  return Math.log1p(Math.min(MAX_UNITS, units));
}

/** Effort is a warning only when it is out of proportion, so the unit grows with the size of the job. */
function effort({ request }: RunFacts, amount: number, unit: number): number {
  return magnitude(amount / unit / clamp(request.chars / PLAIN_REQUEST_CHARS, 1, MAX_JOB_SCALE));
}

/** Two extra steps keep one early stumble from reading as a habit. */
function perStep(amount: number, steps: number): number {
  return amount / (steps + 2);
}

/** Only a reply can leave a request unfinished. A run that is still calling tools is merely under way. */
function replyShows({ lastWords }: RunFacts, cue: TraceCue): number {
  return Number(lastWords?.isReply === true && lastWords.cues.includes(cue));
}

export const FEATURES = {
  failedSteps: {
    reason: 'Steps failed.',
    measure: ({ tallies }) => Math.min(1, perStep(tallies.failures, Math.max(tallies.calls, tallies.turns))),
  },
  recentFailures: {
    reason: 'The latest tool calls failed.',
    measure: ({ recentFailures }) => recentFailures,
  },
  fruitlessStreak: {
    reason: 'The latest steps all failed or repeated earlier ones.',
    measure: ({ fruitlessSteps }) => magnitude(Math.max(0, fruitlessSteps - 2)),
  },
  repeats: {
    reason: 'Calls or messages were repeated.',
    measure: ({ tallies }) => perStep(tallies.repeats, tallies.steps),
  },
  complaints: {
    reason: 'The user or the harness objected to what the agent did.',
    measure: ({ tallies }) => magnitude(tallies.complaints),
  },
  foundNothing: {
    reason: 'The agent concluded that there was nothing to find.',
    measure: ({ lastWords }) => Number(lastWords?.cues.includes('finds_nothing') === true),
  },
  emptyResult: {
    reason: 'The last reply rests on an empty result.',
    measure: ({ lastResultEmpty, lastWords }) => Number(lastResultEmpty && lastWords?.isReply === true),
  },
  gaveUp: {
    reason: 'The last reply says that the work could not be done.',
    measure: (facts) => replyShows(facts, 'gives_up'),
  },
  handedBack: {
    reason: 'The last reply hands the work back to the user.',
    measure: (facts) => replyShows(facts, 'asks_user'),
  },
  unkeptPromise: {
    reason: 'The last reply announces work that was not done.',
    measure: (facts) => replyShows(facts, 'promises'),
  },
  noAction: {
    reason: 'The agent replied without calling a tool.',
    measure: ({ lastWords, tallies }) => Number(lastWords?.isReply === true && tallies.calls === 0),
  },
  onlyLooked: {
    reason: 'A change was asked for, but the agent only looked things up.',
    // In a conversation the request may have been withdrawn or rightly declined.
    measure: ({ request, lastWords, acted, tallies }) =>
      Number(
        request.cues.includes('asks_for_change') &&
          lastWords?.isReply === true &&
          tallies.calls > 0 &&
          !acted &&
          tallies.followUpChars === 0,
      ),
  },
  untouchedRequest: {
    reason: 'Parts of the request were never taken up.',
    measure: ({ lastWords }) => lastWords?.untouched ?? 0,
  },
  questions: {
    reason: 'The agent had to ask for information.',
    measure: ({ tallies }) => tallies.questions / (tallies.questions + 2),
  },
  secondThoughts: {
    reason: 'The model kept having second thoughts.',
    measure: ({ tallies }) => magnitude(perStep(tallies.doubts, tallies.turns)),
  },
  ungroundedText: {
    reason: 'The model cited numbers or ids that no prompt or result had shown.',
    measure: (facts) => effort(facts, facts.tallies.ungroundedText, 1),
  },
  ungroundedArguments: {
    reason: 'Calls used numbers or ids that no prompt or result had shown.',
    measure: (facts) => effort(facts, perStep(facts.tallies.ungroundedArguments, facts.tallies.calls), 1),
  },
  longRequest: {
    reason: 'The request asks for several things.',
    notableFrom: 1,
    measure: (facts) => effort(facts, Math.min(facts.request.chars, PLAIN_REQUEST_CHARS), 100),
  },
  comparison: {
    reason: 'The request calls for a comparison, which is easy to get wrong.',
    measure: ({ request }) => Number(request.cues.includes('asks_for_extreme')),
  },
  followUps: {
    reason: 'The user had much to add along the way.',
    notableFrom: 1,
    measure: (facts) => effort(facts, facts.tallies.followUpChars, 300),
  },
  manyChanges: {
    reason: 'The agent made several changes, each of which could be wrong.',
    measure: (facts) => effort(facts, Math.max(0, facts.tallies.changes - 1), 1),
  },
  longCalls: {
    reason: 'The work took many or long tool calls.',
    notableFrom: 1,
    measure: (facts) => effort(facts, facts.tallies.argumentChars, 200),
  },
  deliberation: {
    reason: 'The model wrote at length.',
    notableFrom: 1,
    measure: (facts) => effort(facts, facts.tallies.modelChars, 1000),
  },
} satisfies Record<string, Feature>;

export type RunFeatureName = keyof typeof FEATURES;
/** The warning signs of one run. Each is 0 when all is well. */
export type RunFeatures = Record<RunFeatureName, number>;

export const FEATURE_NAMES = Object.keys(FEATURES) as RunFeatureName[];

export function mapFeatures<Value>(
  valueOf: (name: RunFeatureName, index: number) => Value,
): Record<RunFeatureName, Value> {
  return Object.fromEntries(FEATURE_NAMES.map((name, index) => [name, valueOf(name, index)])) as Record<
    RunFeatureName,
    Value
  >;
}

/** `null` until the agent has taken a step. */
export function featuresOf(facts: RunFacts | undefined): RunFeatures | null {
  if (!facts || facts.tallies.steps === 0) return null;
  return mapFeatures((name) => FEATURES[name].measure(facts));
}
