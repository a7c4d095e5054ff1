import { BoundedMap, type ParsedTrace, type TraceSignals } from '@ojas/core';
import { callPrint } from './call-print.js';
import { readClaims } from './claims.js';
import { countDoubts, modelCues, promptCues, resultCues } from './cues.js';
import { Evidence } from './evidence.js';
import { RecentSet } from './recent-set.js';
import { resultPrint } from './result-print.js';

/** Output tokens come first, because a conversation's input grows by design and would look like drift. */
function reportedTokens({ usage, outputTokens, tokensUsed }: ParsedTrace): number | undefined {
  return (usage?.outputTokens ?? outputTokens ?? tokensUsed) || undefined;
}

/**
 * Boils a trace's full text down to a few numbers. Its evidence is a working cache that is not replayed:
 * a run whose prompts it never saw simply gets no grounding signals. A zero is left out, to spare hashing.
 */
export class SignalReader {
  readonly #evidence: BoundedMap<string, Evidence>;
  #figures: RecentSet | undefined;

  constructor(maxRuns: number) {
    this.#evidence = new BoundedMap(maxRuns);
  }

  read(trace: ParsedTrace): TraceSignals {
    const { kind, input, output, success, runId = '' } = trace;
    const signals: TraceSignals = {
      chars: kind === 'tool' ? input.length : output.length,
      result: resultPrint(output, !success),
    };
    const tokens = reportedTokens(trace);
    if (tokens !== undefined) signals.tokens = tokens;

    if (kind === 'prompt') this.#readPrompt(trace, runId, signals);
    else if (kind === 'model') readModelTurn(trace, this.#evidence.get(runId), signals);
    else readCall(trace, this.#evidence.get(runId), signals);
    return signals;
  }

  #readPrompt({ action, output }: ParsedTrace, runId: string, signals: TraceSignals): void {
    const figures = (this.#figures ??= new RecentSet());
    this.#evidence.touch(runId, () => new Evidence(runId, figures)).readPrompt(output, action !== 'system');
    signals.cues = promptCues(output);
  }
}

function readCall(trace: ParsedTrace, evidence: Evidence | undefined, signals: TraceSignals): void {
  const { action, input, output, success } = trace;
  signals.call = callPrint(action, input, !success);
  const cues = success ? resultCues(output) : undefined;
  if (cues) signals.cues = cues;
  if (!evidence) return;
  signals.ungrounded = evidence.countUngrounded(input) || undefined;
  evidence.readCall(action, input, output);
}

function readModelTurn(
  { input, output }: ParsedTrace,
  evidence: Evidence | undefined,
  signals: TraceSignals,
): void {
  signals.cues = modelCues(output);
  signals.doubts = countDoubts(output) || undefined;
  signals.ungrounded = evidence?.countUngrounded(output) || undefined;
  evidence?.readModelText(output);
  // A turn's input names its tool calls. One without any is a reply.
  if (input !== '') return;
  signals.untouched = evidence?.untouchedShare || undefined;
  signals.claims = readClaims(output);
}
