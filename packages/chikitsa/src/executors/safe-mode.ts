import { functionSchema, parseSettings } from '@ojas/core';
import * as z from 'zod';
import type { RepairExecutor } from '../repair/repair-executor.js';

/** A `Chikitsa` is one. */
export interface SafeModeExecutorOptions {
  enterSafeMode(reason: string): unknown;
}

/** `safe_mode_activation`. It has no rollback, since only an explicit call ends safe mode. */
export function createSafeModeExecutor(options: SafeModeExecutorOptions): RepairExecutor {
  parseSettings('Safe mode executor', z.object({ enterSafeMode: functionSchema }), options);
  return {
    action: 'safe_mode_activation',
    async apply({ protocol }) {
      await options.enterSafeMode(`${protocol.summary} (${protocol.id})`);
    },
  };
}
