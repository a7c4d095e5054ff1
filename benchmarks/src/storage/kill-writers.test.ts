import { seededRandom } from '@ojas/core';
import { expect, it } from 'vitest';
import { SKIP_SQLITE, scratchDatabase } from '../../../packages/sqlite/src/sqlite.fixture.js';
import { killWriters } from './kill-writers.js';

it.skipIf(SKIP_SQLITE)('loses no acknowledged event when racing writers are killed', async () => {
  const report = await killWriters(scratchDatabase().dbPath, 12, seededRandom(1));
  expect(report).toMatchObject({ kills: 12, lost: 0, badReopenings: 0 });
  expect(report.acknowledged).toBeGreaterThanOrEqual(12);
});
