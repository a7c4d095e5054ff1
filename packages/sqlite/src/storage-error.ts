import { errorMessage, OjasError } from '@ojas/core';

/** By the start of SQLite's or the system's code. */
const EXPLANATIONS: readonly [causes: RegExp, code: string, explanation: string][] = [
  [
    /^SQLITE_(BUSY|LOCKED|PROTOCOL)/,
    'STORAGE_BUSY',
    'is locked by another process. Nothing was changed: try again, or raise busyTimeoutMs',
  ],
  [
    /^(SQLITE_FULL|ENOSPC|EDQUOT)/,
    'STORAGE_FULL',
    'cannot grow: the disk is full, or maxSizeBytes is reached. What was saved before is safe',
  ],
  [/^SQLITE_IOERR/, 'STORAGE_FAILED', 'met a disk error. The disk may be full or failing'],
  [/^SQLITE_CORRUPT/, 'STORAGE_CORRUPT', 'is damaged. Restore a backup'],
  [
    /^SQLITE_NOTADB/,
    'STORAGE_UNREADABLE',
    'cannot be read: the key is wrong or missing, a key was given for a plain file, or it is not a database',
  ],
  [
    /^(SQLITE_(CANTOPEN|READONLY|PERM)|EACCES|EROFS)/,
    'STORAGE_FAILED',
    'cannot be opened for writing. Check the path and its permissions',
  ],
];

export function storageError(error: unknown, path: string): OjasError {
  if (error instanceof OjasError) return error;
  const cause = (error as NodeJS.ErrnoException | undefined)?.code ?? '';
  const [, code = 'STORAGE_FAILED', explanation = `failed: ${errorMessage(error)}`] =
    EXPLANATIONS.find(([causes]) => causes.test(cause)) ?? [];
  return new OjasError(code, `The database ${path} ${explanation}.`, { cause: error });
}
