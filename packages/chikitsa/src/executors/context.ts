import { type ContextItem, functionSchema, parseSettings, type RepairProtocol } from '@ojas/core';
import * as z from 'zod';
import type { RepairEffect, RepairExecutor } from '../repair/repair-executor.js';

/** Where the agent's context lives. */
export interface ContextAccess {
  getContext: (protocol: RepairProtocol) => readonly ContextItem[] | Promise<readonly ContextItem[]>;
  setContext: (items: ContextItem[], protocol: RepairProtocol) => unknown;
}

export interface ContextResetExecutorOptions extends ContextAccess {
  /** What survives the reset: pinned items by default. A group stays whole if any of it is kept. */
  keep?: (item: ContextItem, protocol: RepairProtocol) => boolean;
}

export interface RegroundingExecutorOptions extends ContextAccess {
  /** The agent's original instructions and task, from a source that you trust. */
  getInstructions: (protocol: RepairProtocol) => string | Promise<string>;
}

const REGROUNDING_ID = 'ojas:regrounding';
const accessSchema = z.strictObject({ getContext: functionSchema, setContext: functionSchema });

async function replaceContext(
  { setContext }: ContextAccess,
  protocol: RepairProtocol,
  before: ContextItem[],
  after: ContextItem[],
): Promise<RepairEffect['rollback']> {
  await setContext(after, protocol);
  return () => setContext(before, protocol);
}

/** `context_reset`. Rolling back puts the old context back. */
export function createContextResetExecutor(options: ContextResetExecutorOptions): RepairExecutor {
  parseSettings('Context reset executor', accessSchema.extend({ keep: functionSchema.optional() }), options);
  const { getContext, keep = (item) => item.pinned === true } = options;
  return {
    action: 'context_reset',
    async apply({ protocol, signal }) {
      const before = [...(await getContext(protocol))];
      const kept = new Set(before.filter((item) => keep(item, protocol)));
      const keptGroups = new Set([...kept].flatMap(({ group }) => group ?? []));
      const after = before.filter(
        (item) => kept.has(item) || (item.group !== undefined && keptGroups.has(item.group)),
      );
      if (after.length === before.length) return { changed: false, note: 'there was nothing to clear' };
      signal.throwIfAborted();
      const rollback = await replaceContext(options, protocol, before, after);
      return { note: `Kept ${after.length} of ${before.length} items.`, rollback };
    },
  };
}

/** `instruction_regrounding`: one pinned item, at the end of the context, where it is read last. */
export function createRegroundingExecutor(options: RegroundingExecutorOptions): RepairExecutor {
  parseSettings('Regrounding executor', accessSchema.extend({ getInstructions: functionSchema }), options);
  return {
    action: 'instruction_regrounding',
    async apply({ protocol, signal }) {
      const instructions = await options.getInstructions(protocol);
      if (instructions.trim() === '') return { changed: false, note: 'there are no instructions to restate' };
      const before = [...(await options.getContext(protocol))];
      // No failure message goes in: it may be an attacker's text, and this item is trusted.
      const content = `A reminder of your instructions, which still apply:\n\n${instructions}`;
      const reminder: ContextItem = { id: REGROUNDING_ID, content, source: 'system', trust: 1, pinned: true };
      const after = [...before.filter(({ id }) => id !== REGROUNDING_ID), reminder];
      signal.throwIfAborted();
      return { rollback: await replaceContext(options, protocol, before, after) };
    },
  };
}
