import { sentences, terms, words } from '@ojas/core';
import { assertionOf } from '../meaning/assertion.js';
import { kindOf } from '../meaning/memory-kind.js';
import { describeCall, type Insight, oneLine } from './insight.js';
import type { LoggedTrace } from './trace-backlog.js';

const CONFIDENCE = { user: 0.8, tool: 0.4 };
const ABOUT_THE_USER = /^(?:(?:actually|now|also|by the way|remember(?: that)?),? )?(?:I|we|my|our)\b/i;
const ABOUT_THE_TASK =
  /\b(?:I|we)(?:['’]d| would) like\b|\b(?:trying|looking|going|wondering|not sure|sorry)\b/i;
const BARE_RECEIPT = /^\W*(?:(?:ok|okay|done|status|success|successful|true|null|none|saved|result)\W*)*$/i;

function isCut(text: string): boolean {
  return text.endsWith('…');
}

/** What a user says about themselves, or orders for good. A request for the task in hand is neither. */
export function userStatements(trace: LoggedTrace): Insight[] {
  const { kind: traceKind, action, output } = trace.details;
  if (traceKind !== 'prompt' || action !== 'user') return [];
  return sentences(output).flatMap(({ text }): Insight[] => {
    if (isCut(text) || text.endsWith('?') || ABOUT_THE_TASK.test(text)) return [];
    const kind = kindOf(text);
    if (kind === 'fact' && !(ABOUT_THE_USER.test(text) && assertionOf(text))) return [];
    const said = { content: text, quotes: text, topic: words(text).join(' '), gist: '' };
    return [{ kind, ...said, confidence: CONFIDENCE.user, origin: 'user', source: 'user', traces: [trace] }];
  });
}

/** What a tool answered, if the log holds all of it. It stays a quotation, whatever it claims to be. */
export function toolAnswers(trace: LoggedTrace): Insight[] {
  const { kind, action, input, output, success } = trace.details;
  if (kind !== 'tool' || !success || isCut(output) || isCut(input)) return [];
  if (terms(output).length === 0 || BARE_RECEIPT.test(output)) return [];
  return [
    {
      kind: 'fact',
      topic: `${action}\n${input}`,
      gist: output,
      content: `${describeCall(trace)} returned ${JSON.stringify(oneLine(output))}.`,
      quotes: output,
      confidence: CONFIDENCE.tool,
      origin: 'tool',
      source: action,
      traces: [trace],
    },
  ];
}
