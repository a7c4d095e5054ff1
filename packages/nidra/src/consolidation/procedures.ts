import { MultiMap } from '../store/multi-map.js';
import type { Insight } from './insight.js';
import type { LoggedTrace } from './trace-backlog.js';

const MIN_STEPS = 2;
const MAX_STEPS = 6;
const CONFIDENCE = 0.5;

/** Splits a run at each prompt, failure and return to an earlier tool. A repeated call counts once. */
function stretches(run: readonly LoggedTrace[]): LoggedTrace[][] {
  const found: LoggedTrace[][] = [[]];
  for (const trace of run) {
    const { action, kind, success } = trace.details;
    const current = found.at(-1) as LoggedTrace[];
    if (kind === 'prompt' || !success) found.push([]);
    else if (kind === 'model' || current.at(-1)?.details.action === action) continue;
    else if (current.some(({ details }) => details.action === action)) found.push([trace]);
    else current.push(trace);
  }
  return found.filter(({ length }) => length >= MIN_STEPS && length <= MAX_STEPS);
}

/** The sequences of tools that ran without a failure more than once. They quote no input or output. */
export function procedures(runs: readonly (readonly LoggedTrace[])[]): Insight[] {
  const order = (steps: readonly LoggedTrace[]): string =>
    steps.map(({ details }) => details.action).join(', then ');
  const sightings = new MultiMap<string, LoggedTrace[]>();
  for (const steps of runs.flatMap(stretches)) sightings.add(`${steps[0]?.agentId}\n${order(steps)}`, steps);

  return [...sightings.lists()]
    .filter(({ length }) => length > 1)
    .flat()
    .map((traces) => ({
      kind: 'procedure',
      topic: order(traces),
      gist: '',
      content: `These calls have worked in this order more than once: ${order(traces)}.`,
      confidence: CONFIDENCE,
      origin: 'agent',
      source: 'agent',
      traces,
    }));
}
