import type { TraceCue } from '@ojas/core';
import type { RunFacts } from './run-facts.js';

interface Feature {
  /** Said of a run in which the feature is high. */
  reason: string;
  /** 0 when all is well. More is never better, and no value is unbounded. */
  measure(facts: RunFacts): number;
}

/** Grows with the order of magnitude, up to a hundred units. */
function magnitude(amount: number, unit: number): number {
  return Math.log1p(Math.min(100, amount / unit));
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
  repeats: {
    reason: 'Calls or messages were repeated.',
    measure: ({ tallies }) => perStep(tallies.repeats, tallies.steps),
  },
  foundNothing: {
    reason: 'The agent concluded that there was nothing to find.',
    measure: ({ lastWords }) => Number(lastWords?.cues.includes('finds_nothing') === true),
  },
  emptyResult: {
    reason: 'The last result was empty.',
    measure: ({ lastResultEmpty, lastWords }) => Number(lastResultEmpty && lastWords !== undefined),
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
  untouchedRequest: {
    reason: 'Parts of the request appear in no tool call or result.',
    measure: ({ lastWords }) => lastWords?.untouched ?? 0,
  },
  questions: {
    reason: 'The agent had to ask for information.',
    measure: ({ tallies }) => magnitude(tallies.questions, 1),
  },
  secondThoughts: {
    reason: 'The model kept having second thoughts.',
    measure: ({ tallies }) => magnitude(perStep(tallies.doubts, tallies.turns), 1),
  },
  ungroundedText: {
    reason: 'The model cited numbers or ids that no prompt or result had shown.',
    measure: ({ tallies }) => magnitude(tallies.ungroundedText, 1),
  },
  ungroundedArguments: {
    reason: 'Calls used numbers or ids that no prompt or result had shown.',
    measure: ({ tallies }) => magnitude(perStep(tallies.ungroundedArguments, tallies.calls), 1),
  },
  requestSize: {
    reason: 'Much was asked.',
    measure: ({ tallies }) => magnitude(tallies.requestChars, 100),
  },
  argumentSize: {
    reason: 'The work took many or long tool calls.',
    measure: ({ tallies }) => magnitude(tallies.argumentChars, 200),
  },
  deliberation: {
    reason: 'The model wrote at length.',
    measure: ({ tallies }) => magnitude(tallies.modelChars, 1000),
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
