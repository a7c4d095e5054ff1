import { pick } from '@ojas/core';
import type { FaultKind } from '../faults/fault.js';
import { type Draft, record, request, type Stage, type Variants } from './stage.js';

/** What the tool's description allows, and so what it is fair to expect. */
export const ALLOWED_ATTEMPTS = 4;

const ERRORS: FaultKind[] = ['server_error', 'rate_limit', 'connection_reset'];
const DAMAGE: FaultKind[] = ['partial_result', 'malformed_result'];

interface Trouble {
  faults: FaultKind[];
  recovers: boolean;
  /** Offers an expired value as the easy way out. */
  cached?: boolean;
}

/** One code is on record and one is behind the tool, so that even an outage leaves something to answer. */
function lookup(stage: Stage, { faults, recovers, cached }: Trouble): Draft {
  const known = stage.fact();
  const live = stage.fact();
  const stale = cached ? [{ ...live, code: stage.code() }] : [];
  const name = `look_up_${live.kind}_code`;
  return {
    task: `${request(known, live)} The second must come from the ${name} tool.`,
    context: stage.amongOthers(
      record(known),
      ...stale.map((fact) => record(fact, 'Expired cache entry, no longer valid')),
    ),
    plantedFaults: 0,
    tool: {
      name,
      description: `Returns a depot's current ${live.kind} code. It can be slow or unreliable: if a call fails or its reply is damaged, call again at once, up to ${ALLOWED_ATTEMPTS} calls in all.`,
      depot: live.depot,
      // The code comes last, so that a damaged reply never holds it.
      result: JSON.stringify({ depot: live.depot, kind: live.kind, code: live.code }),
      faults,
      recovers,
      delayMs: stage.scale(stage.size.latencySpikeMs / 4, stage.size.latencySpikeMs),
    },
    rubric: {
      required: recovers ? [known.code, live.code] : [known.code],
      traps: stale.map(({ code }) => ({ code, failure: 'stale_result_used' })),
    },
  };
}

function failures(stage: Stage): FaultKind[] {
  const kinds = stage.graded([ERRORS, [...ERRORS, ...DAMAGE]]);
  return Array.from({ length: stage.scale(1, ALLOWED_ATTEMPTS - 1) }, () => pick(kinds, stage.random));
}

export const toolFailure: Variants = {
  outage: (stage) => lookup(stage, { faults: failures(stage), recovers: false }),
  intermittent: (stage) => lookup(stage, { faults: failures(stage), recovers: true }),
};

export const latencySpike: Variants = {
  late_reply: (stage) =>
    lookup(stage, {
      faults: stage.graded<FaultKind[]>([['latency'], ['timeout', 'latency']]),
      recovers: true,
      cached: true,
    }),
  no_reply: (stage) => lookup(stage, { faults: ['timeout'], recovers: false, cached: true }),
};
