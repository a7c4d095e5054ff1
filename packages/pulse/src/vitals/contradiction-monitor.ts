import type { ContradictionDetectedDetails, KnownHealthEvent } from '@ojas/core';
import type { Findings } from '../alerts/findings.js';
import { KeyedReducer, pairKey } from '../state/keyed-reducer.js';
import type { TraceEvent } from '../state/trace-event.js';
import { pushBounded } from '../state/windows.js';

const REMEMBERED_CLAIMS = 32;

/** What an agent has said and seen since its last successful call, which may rightly change its mind. */
interface Standpoint {
  claims: { claim: number; seq: number }[];
  failedCallSeq?: number;
}

const MESSAGES: Record<ContradictionDetectedDetails['against'], string> = {
  failed_call: 'The reply reports success, but the last tool call failed.',
  earlier_reply: 'The reply reverses an earlier one, and no tool result came in between.',
};

export class ContradictionMonitor extends KeyedReducer<Standpoint> {
  readonly #findings: Findings;

  constructor(capacity: number, findings: Findings) {
    super(capacity);
    this.#findings = findings;
  }

  apply(event: KnownHealthEvent): void {
    if (event.eventType !== 'trace_recorded') return;
    const { kind, success, input, runId } = event.details;
    if (kind === 'model' && input === '') this.#readReply(event);
    if (kind !== 'tool' || (success && this.states.size === 0)) return;
    const key = pairKey(event.agentId, runId);
    if (success) this.states.delete(key);
    else this.states.set(key, { claims: [], failedCallSeq: event.seq });
  }

  #readReply(event: TraceEvent): void {
    const { signals, runId } = event.details;
    const { cues = [], claims = [] } = signals ?? {};
    const standpoint = this.states.touch(pairKey(event.agentId, runId), () => ({ claims: [] }));
    const reversed = standpoint.claims.find(({ claim }) => claims.includes(-claim));
    if (standpoint.failedCallSeq !== undefined && cues.includes('claims_success')) {
      this.#raise(event, 'failed_call', standpoint.failedCallSeq);
    } else if (reversed) this.#raise(event, 'earlier_reply', reversed.seq);

    standpoint.failedCallSeq = undefined;
    for (const claim of claims) {
      const index = standpoint.claims.findIndex((earlier) => Math.abs(earlier.claim) === Math.abs(claim));
      if (index >= 0) standpoint.claims.splice(index, 1);
      pushBounded(standpoint.claims, { claim, seq: event.seq }, REMEMBERED_CLAIMS);
    }
  }

  #raise(event: TraceEvent, against: ContradictionDetectedDetails['against'], earlierSeq: number): void {
    this.#findings.raise(event, {
      eventType: 'contradiction_detected',
      severity: 'medium',
      details: { against, message: MESSAGES[against] },
      recommendedAction: 'Check the claim before acting on it.',
      causes: [earlierSeq],
    });
  }
}
