import { assertContextItems, type ContextItem, errorMessage, excerpt, settleWithin } from '@ojas/core';
import type { Candidate } from './candidate.js';

const CONCURRENT_LOADS = 8;
const MAX_ERROR_CHARS = 200;

/** Gets the items that were just loaded, and returns those that may be used. It may rewrite them. */
export type Screen = (loaded: ContextItem[]) => readonly ContextItem[] | Promise<readonly ContextItem[]>;

async function load(candidate: Candidate, timeoutMs: number): Promise<ContextItem | undefined> {
  const answer = await settleWithin<unknown>(timeoutMs, () => candidate.item.resolveContent?.());
  if (answer.status === 'fulfilled' && typeof answer.value === 'string') {
    const { resolveContent: _, ...fields } = candidate.item;
    return { ...fields, content: answer.value };
  }
  const error =
    answer.status === 'fulfilled' ? 'resolveContent must return a string.' : errorMessage(answer.reason);
  candidate.omission = { reason: 'load_failed', error: excerpt(error, MAX_ERROR_CHARS) };
  return undefined;
}

async function applyScreen(loaded: Map<Candidate, ContextItem>, screen: Screen): Promise<void> {
  const offered = new Set(loaded.values());
  const passed = await screen([...offered]);
  assertContextItems(passed);
  const untouched = new Set(passed);
  const rewritten = new Map(passed.filter((item) => !offered.has(item)).map((item) => [item.id, item]));
  for (const [candidate, item] of loaded) {
    const kept = untouched.has(item) ? item : rewritten.get(item.id);
    if (kept) loaded.set(candidate, kept);
    else candidate.omission = { reason: 'withheld' };
  }
}

/**
 * Loads the lazy ones among the admitted candidates, and returns their full items. One that fails or is
 * withheld gets an omission, as does the rest of its group.
 */
export async function loadLazy(
  admitted: readonly Candidate[],
  timeoutMs: number,
  screen: Screen | undefined,
): Promise<Map<Candidate, ContextItem>> {
  const lazy = admitted.filter(({ item }) => item.resolveContent);
  const results: (ContextItem | undefined)[] = [];
  const queue = lazy.entries();
  const work = async (): Promise<void> => {
    for (const [index, candidate] of queue) results[index] = await load(candidate, timeoutMs);
  };
  await Promise.all(Array.from({ length: CONCURRENT_LOADS }, work));

  const loaded = new Map<Candidate, ContextItem>();
  results.forEach((item, index) => item && loaded.set(lazy[index] as Candidate, item));
  if (screen && loaded.size > 0) await applyScreen(loaded, screen);

  const brokenGroups = new Set(admitted.filter(({ omission }) => omission).map(({ item }) => item.group));
  for (const candidate of admitted) {
    const { group, pinned } = candidate.item;
    if (group !== undefined && !pinned && brokenGroups.has(group))
      candidate.omission ??= { reason: 'group_omitted' };
  }
  return loaded;
}
