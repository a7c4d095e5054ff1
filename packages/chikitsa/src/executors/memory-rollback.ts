import { functionSchema, parseSettings, type RepairProtocol } from '@ojas/core';
import * as z from 'zod';
import type { RepairExecutor } from '../repair/repair-executor.js';

/** A point is whatever names a state of the memory: a cursor, a `seq` or a snapshot. */
export interface MemoryRollbackExecutorOptions<Point> {
  currentPoint: (protocol: RepairProtocol) => Point | Promise<Point>;
  /** The last point before the failure, or `undefined` if there is none. */
  safePoint: (protocol: RepairProtocol) => Point | undefined | Promise<Point | undefined>;
  restore: (point: Point, protocol: RepairProtocol) => unknown;
}

const optionsSchema = z.strictObject({
  currentPoint: functionSchema,
  safePoint: functionSchema,
  restore: functionSchema,
});

/** `memory_rollback`. Rolling it back returns to the point at which the repair began. */
export function createMemoryRollbackExecutor<Point>(
  options: MemoryRollbackExecutorOptions<Point>,
): RepairExecutor {
  parseSettings('Memory rollback executor', optionsSchema, options);
  const { currentPoint, safePoint, restore } = options;
  return {
    action: 'memory_rollback',
    async apply({ protocol, signal }) {
      const target = await safePoint(protocol);
      const current = await currentPoint(protocol);
      if (target === undefined || target === current) {
        return { changed: false, note: 'there is no earlier point to return to' };
      }
      signal.throwIfAborted();
      await restore(target, protocol);
      return { rollback: () => restore(current, protocol) };
    },
  };
}
