import { errorMessage, OjasError } from '@ojas/core';
import pg from 'pg';

/** By SQLSTATE. */
const EXPLANATIONS: readonly [states: RegExp, code: string, explanation: string][] = [
  [/^(08|57P0[123]|53300|25P03)/, 'STORAGE_UNAVAILABLE', 'cannot be reached'],
  [
    /^(55P03|40)/,
    'STORAGE_BUSY',
    'is locked by another process. Nothing was changed: try again, or raise busyTimeoutMs',
  ],
  [/^53100/, 'STORAGE_FULL', 'has a full disk. What was saved before is safe'],
  [/^XX00[12]/, 'STORAGE_CORRUPT', 'is damaged. Restore a backup'],
];

/** The driver gives a lost connection no code of its own. */
const LOST_CONNECTION =
  /^E(CONN|PIPE|TIMEDOUT|HOST|NET|AI_AGAIN|NOENT)|Connection terminated|timeout|not queryable/;

/** Never names the URL, which may hold a password. */
export function storageError(error: unknown): OjasError {
  if (error instanceof OjasError) return error;
  const { code: state = '' } = error as { code?: string };
  const detail = errorMessage(error) || state;
  const isLost = !(error instanceof pg.DatabaseError) && LOST_CONNECTION.test(`${state} ${detail}`);
  const [, code = 'STORAGE_FAILED', explanation = 'could not be used'] =
    EXPLANATIONS.find(([states]) => states.test(isLost ? '08' : state)) ?? [];
  return new OjasError(code, `The PostgreSQL database ${explanation} (${detail}).`, { cause: error });
}
