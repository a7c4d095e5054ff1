import type { ParsedTrace, TraceCue, TraceSignals } from '@ojas/core';
import { callPrint } from './call-print.js';
import { resultPrint } from './result-print.js';

const PENDING = /^.{0,200}\b(?:running|pending|queued|in[ _]progress|processing|waiting)\b/is;

export class SignalReader {
  read({ kind, action, input, output, success }: ParsedTrace): TraceSignals {
    const cues: TraceCue[] | undefined = success && PENDING.test(output) ? ['pending'] : undefined;
    return {
      call: kind === 'tool' ? callPrint(action, input) : undefined,
      chars: output.length,
      cues,
      result: resultPrint(output, !success),
    };
  }
}
