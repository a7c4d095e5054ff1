import { randomUUID } from 'node:crypto';
import pg from 'pg';
import { onTestFinished } from 'vitest';
import type { SqlStoreOptions } from '@ojas/core';
import { isSkipped } from '../../core/src/persistence/sql/sql-contract.fixture.js';
import type { PostgresStorePolicy } from './policy.js';
import { PostgresPersistenceStore } from './postgres-store.js';

const SERVER_URL = process.env.OJAS_TEST_POSTGRES_URL;

export const SKIP_POSTGRES = isSkipped(
  Boolean(SERVER_URL),
  'tests of PostgreSQL. Set OJAS_TEST_POSTGRES_URL, or use .ci/run.',
);

/** A schema of its own, which is dropped after the test. */
export async function scratchSchema() {
  const schema = `test_${randomUUID().replaceAll('-', '')}`;
  const url = new URL(SERVER_URL ?? '');
  url.searchParams.set('options', `-c search_path=${schema}`);
  const admin = new pg.Client(url.href);
  const stores: PostgresPersistenceStore[] = [];
  await admin.connect();
  await admin.query(`CREATE SCHEMA ${schema}`);
  onTestFinished(async () => {
    await Promise.all(stores.map((store) => store.close()));
    await admin.query(`DROP SCHEMA ${schema} CASCADE`);
    await admin.end();
  });
  return {
    url,
    exec: (sql: string) => admin.query(sql),
    open: (policy: Partial<PostgresStorePolicy> = {}, options?: SqlStoreOptions) => {
      const store = new PostgresPersistenceStore({ url: url.href, ...policy }, options);
      stores.push(store);
      return store.connect();
    },
  };
}
