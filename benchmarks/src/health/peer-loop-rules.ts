import type { RunTrace } from '@ojas/traces';

/** Whether the calls so far end in a loop. */
type Rule = (calls: readonly RunTrace[]) => boolean;
type Key = (call: RunTrace) => string;

const byCall: Key = ({ action, input }) => JSON.stringify([action, input]);
const byCallAndResult: Key = ({ action, input, output }) => JSON.stringify([action, input, output]);

function endsInCycle(calls: readonly RunTrace[], period: number, laps: number, keyOf: Key): boolean {
  if (calls.length < period * laps) return false;
  const keys = calls.slice(-period * laps).map(keyOf);
  return keys.every((key, index) => key === keys[index % period]);
}

/** A cycle of 1 to 5 calls seen 5 times, whatever the results. Its first alarm is counted as its stop. */
export const geminiCliRule: Rule = (calls) =>
  [1, 2, 3, 4, 5].some((period) => endsInCycle(calls, period, 5, byCall));

/** The same call and result 4 times, the same failing call 4 times, or 6 alternating pairs of call and result. */
export const openHandsRule: Rule = (calls) =>
  endsInCycle(calls, 1, 4, byCallAndResult) ||
  (endsInCycle(calls, 1, 4, byCall) && calls.slice(-4).every(({ success }) => !success)) ||
  endsInCycle(calls, 2, 3, byCallAndResult);

/** The step at which a rule first fires. */
export function firstStop(traces: readonly RunTrace[], rule: Rule): number | undefined {
  const calls = traces.filter(({ kind }) => kind === 'tool');
  return calls.find((_call, index) => rule(calls.slice(0, index + 1)))?.step;
}
