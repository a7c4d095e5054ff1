import {
  type ContextItem,
  charBasedTokenEstimator,
  EventLog,
  MemoryContentStore,
  manualClock,
} from '@ojas/core';
import { expect } from 'vitest';
import { Aahar, type AaharOptions } from './aahar.js';
import type { AaharPolicy } from './policy.js';

export const count = charBasedTokenEstimator;

export function setUp(policy: AaharPolicy = {}, options: AaharOptions = {}) {
  const log = new EventLog();
  const contents = new MemoryContentStore();
  const clock = manualClock(Date.UTC(2026, 5, 1));
  return {
    log,
    contents,
    aahar: new Aahar(policy, { log, contents, clock, tokenEstimator: count, ...options }),
  };
}

/** Items from their ids and contents. */
export function itemsOf(byId: Record<string, string | Omit<ContextItem, 'id'>>): ContextItem[] {
  return Object.entries(byId).map(([id, rest]) =>
    typeof rest === 'string' ? { id, content: rest } : { id, ...rest },
  );
}

export function idsOf(items: readonly { id: string }[]): string[] {
  return items.map(({ id }) => id);
}

export function reasonsOf({ omitted }: { omitted: readonly { id: string; reason: string }[] }) {
  return Object.fromEntries(omitted.map(({ id, reason }) => [id, reason]));
}

export function expectBudgetTooSmall(run: () => unknown): void {
  expect(run).toThrow(expect.objectContaining({ code: 'BUDGET_TOO_SMALL' }));
}

export function numberedLines(total: number, label = 'line'): string {
  return Array.from(
    { length: total },
    (_, index) => `${label} ${index + 1} of the nightly build output`,
  ).join('\n');
}

/** Distinct sentences on no topic, of about 13 tokens each. */
export function filler(total: number, from = 0): string {
  return Array.from(
    { length: total },
    (_, index) => `Crate ${from + index} left the harbour on a grey morning barge.`,
  ).join(' ');
}
