import { expect, it } from 'vitest';
import { failure, setUp } from '../chikitsa.fixture.js';
import { createMemoryRollbackExecutor } from './memory-rollback.js';

it.each([
  [0, true, 'verified', [0]],
  [0, false, 'rolled-back', [0, 7]],
  [7, true, 'failed', []],
  [undefined, true, 'failed', []],
])(
  'with the safe point %s and a check that gives %s, ends %s',
  async (safePoint, passes, status, expected) => {
    const restored: number[] = [];
    const executor = createMemoryRollbackExecutor({
      currentPoint: () => 7,
      safePoint: () => safePoint,
      restore: (point) => restored.push(point),
    });
    const { chikitsa, diagnose } = setUp({}, { executors: [executor], verifier: () => passes });
    expect((await chikitsa.repair(diagnose(failure('memory_corruption')))).status).toBe(status);
    expect(restored).toEqual(expected);
  },
);
