import type { RepairProtocol } from '@ojas/core';
import * as z from 'zod';

export const protocolSchema = z.object({
  id: z.string(),
  cause: z.string(),
  severity: z.string(),
  summary: z.string(),
  failures: z.array(z.object({ type: z.string(), seq: z.number().optional() })),
  actions: z.array(z.object({ type: z.string(), description: z.string() })),
});

/** A failure's message quotes what a tool returned, so only its type and its event are given. */
export function describeProtocol(protocol: RepairProtocol): z.input<typeof protocolSchema> {
  const { id, cause, severity, summary, failures, actions } = protocol;
  return {
    id,
    cause,
    severity,
    summary,
    failures: failures.map(({ type, seq }) => ({ type, seq })),
    actions: actions.map(({ type, description }) => ({ type, description })),
  };
}
