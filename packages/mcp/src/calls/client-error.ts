import { OjasError } from '@ojas/core';

const ASK_OPERATOR = 'The store cannot be used, and the server logged why. Tell an operator.';

/** A store's own message names its path, its host and settings that no client can change. */
const STORE_ADVICE: Record<string, string> = {
  SESSION_CONFLICT: 'The session was changed or deleted elsewhere, so this call did not finish. Try again.',
  STORAGE_BUSY: 'The store is locked by another process. Earlier calls are safe. Try again.',
  STORAGE_UNAVAILABLE: 'The store cannot be reached. Earlier calls are safe. Try again later.',
  STORAGE_FULL: 'The disk is full. Earlier calls are safe. Tell an operator.',
  STORAGE_OUTCOME_UNKNOWN:
    'The store was lost during this call, which may or may not have been saved. Check before you repeat it.',
};

/** Whether the cause lies with the server, so that the operator must hear of it. */
export function isServerFault({ code }: OjasError): boolean {
  return code === 'INTERNAL' || code === 'BROKEN_CHAIN' || code.startsWith('STORAGE_');
}

/** The text of an error that is not ours could hold anything, so the client never sees it. */
export function clientError(error: unknown): OjasError {
  if (!(error instanceof OjasError)) {
    return new OjasError('INTERNAL', 'The server failed, and logged why. Try again.');
  }
  const { code } = error;
  const advice = STORE_ADVICE[code] ?? (code.startsWith('STORAGE_') ? ASK_OPERATOR : undefined);
  return advice ? new OjasError(code, advice) : error;
}
