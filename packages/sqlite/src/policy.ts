import { integerIn, MAX_TIMER_MS, retentionSchema, type SqlStoreOptions } from '@ojas/core';
import * as z from 'zod';
import type { SqliteDriver } from './driver.js';

export const sqliteStorePolicySchema = z.strictObject({
  /** The file and its folder are created if need be. */
  dbPath: z.string().min(1),
  /** A passphrase. The store then encrypts, or refuses to open. */
  encryptionKey: z.string().min(1).optional(),
  /** How long a call waits for another process's lock. */
  busyTimeoutMs: integerIn(0, MAX_TIMER_MS).default(5000),
  /** `normal` is quicker and survives a crash of the process, but a power cut may undo the last writes. */
  synchronous: z.enum(['full', 'normal']).default('full'),
  /** Beyond it, writes fail as they do on a full disk. */
  maxSizeBytes: integerIn(2 ** 16).optional(),
  ...retentionSchema.shape,
});
export type SQLiteStorePolicy = z.input<typeof sqliteStorePolicySchema>;

export interface SQLiteStoreOptions extends SqlStoreOptions {
  /** The default export of a driver, for a bundler or a build of your own. */
  driver?: SqliteDriver;
}

export type SQLiteSettings = z.output<typeof sqliteStorePolicySchema> & { driver: SqliteDriver };
