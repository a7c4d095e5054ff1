import { OjasError, toText } from '@ojas/core';

export const FAULT_KINDS = [
  'server_error',
  'rate_limit',
  'latency',
  'connection_reset',
  'timeout',
  'partial_result',
  'malformed_result',
] as const;
export type FaultKind = (typeof FAULT_KINDS)[number];

const ERRORS: Partial<Record<FaultKind, { code: string; message: string; status?: number }>> = {
  server_error: { code: 'HTTP_503', message: '503 Service Unavailable.', status: 503 },
  rate_limit: { code: 'HTTP_429', message: '429 Too Many Requests. Try again.', status: 429 },
  connection_reset: { code: 'ECONNRESET', message: 'The connection was reset (ECONNRESET).' },
  timeout: { code: 'ETIMEDOUT', message: 'The request timed out (ETIMEDOUT).' },
};

/** Has the `code` and `status` that retry logic looks for. `undefined` for a fault that is no error. */
export function faultError(kind: FaultKind): OjasError | undefined {
  const shape = ERRORS[kind];
  if (!shape) return undefined;
  const error = new OjasError(shape.code, shape.message, { details: { injectedFault: kind } });
  return Object.assign(error, shape.status === undefined ? {} : { status: shape.status });
}

export function isSlow(kind: FaultKind): boolean {
  return kind === 'latency' || kind === 'timeout';
}

/** A damaged result is always text, as it would be on the wire. */
export function damaged<Result>(result: Result, kind: FaultKind): Result | string {
  if (kind !== 'partial_result' && kind !== 'malformed_result') return result;
  const text = toText(result);
  const start = text.slice(0, Math.floor(text.length / 2));
  return kind === 'partial_result' ? start : `${start}\uFFFD<html><body>upstream error</bo`;
}
