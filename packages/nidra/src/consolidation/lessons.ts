import { excerpt } from '@ojas/core';
import { argumentChange, isOtherCommand } from './argument-change.js';
import { describeCall, type Insight, oneLine } from './insight.js';
import type { LoggedTrace } from './trace-backlog.js';

/** A success that comes more steps than this after a failure is other work, not its fix. */
const MAX_STEPS_TO_FIX = 8;
const MAX_STEPS_NAMED = 3;
const MAX_ERROR_CHARS = 160;
const CONFIDENCE = { unfixed: 0.45, fixed: 0.7 };

interface Fix {
  gist: string;
  sentence: string;
  trace: LoggedTrace;
}

/** Equal for errors that differ only in ids, times or counts. Status codes are kept. */
function errorSignature(output: string): string {
  return oneLine(output)
    .toLowerCase()
    .replace(/[\w:.-]+/g, (token) => (/\d/.test(token) && !/^[1-5]\d\d[:.]?$/.test(token) ? '#' : token));
}

function findFix(run: readonly LoggedTrace[], failedAt: number): Fix | undefined {
  const failed = (run[failedAt] as LoggedTrace).details;
  const after = run.slice(failedAt + 1, failedAt + 1 + MAX_STEPS_TO_FIX);
  const trace = after.find(
    ({ details }) =>
      details.action === failed.action && details.success && !isOtherCommand(failed.input, details.input),
  );
  if (!trace) return undefined;

  const change = argumentChange(failed.input, trace.details.input);
  if (change) return { trace, gist: change.names, sentence: `It worked after ${change.description}.` };
  const steps = after
    .slice(0, after.indexOf(trace))
    .filter(({ details }) => details.kind === 'tool' && details.success)
    .slice(-MAX_STEPS_NAMED);
  if (steps.length === 0)
    return { trace, gist: 'retry', sentence: 'The same call worked when it was retried.' };
  return {
    trace,
    gist: `after ${steps.map(({ details }) => details.action).join()}`,
    sentence: `The same call worked after ${steps.map(describeCall).join(', then ')}.`,
  };
}

/** For each failure in one run: how the call failed, and what was different when it next worked. */
export function lessons(run: readonly LoggedTrace[]): Insight[] {
  return run.flatMap((trace, index): Insight[] => {
    const { action, output, success, kind } = trace.details;
    if (success || kind === 'prompt') return [];
    const fix = findFix(run, index);
    const error = excerpt(oneLine(output), MAX_ERROR_CHARS);
    const failure = `${describeCall(trace)} failed${error === '' ? '' : ` with ${JSON.stringify(error)}`}.`;
    return [
      {
        kind: 'lesson',
        topic: `${action}\n${errorSignature(output)}`,
        gist: fix?.gist ?? '',
        content: `${failure} ${fix?.sentence ?? 'No fix has been seen, so try another way before repeating it.'}`,
        confidence: fix ? CONFIDENCE.fixed : CONFIDENCE.unfixed,
        origin: 'tool',
        source: action,
        traces: fix ? [trace, fix.trace] : [trace],
      },
    ];
  });
}
