import {
  type ContextItem,
  labelById,
  numberIn,
  parseInput,
  parseTimestamp,
  type TokenEstimator,
} from '@ojas/core';
import type { Settings } from '../policy.js';
import type { Passage, Pile } from '../relevance/pile.js';
import { fuseRankings } from '../relevance/rank-fusion.js';
import type { TextRelevance } from '../relevance/text-relevance.js';
import { countFor } from '../token-count.js';
import type { Candidate } from './candidate.js';
import { soundnessOf } from './soundness.js';

/** The likelihood already counts names, so their own list has half a say. */
const ENTITY_WEIGHT = 0.5;
const riskSchema = numberIn(0, 1);

/** The items of one call, and what their text says about the query. */
export interface Reading {
  items: readonly ContextItem[];
  pile: Pile;
  text: readonly TextRelevance[] | undefined;
}

export interface Conditions {
  settings: Settings;
  count: TokenEstimator;
  nowMs: number;
  riskOf(item: ContextItem): number | undefined;
}

export function hasCallerScores(items: readonly ContextItem[]): boolean {
  return items.some(({ relevanceScore }) => relevanceScore !== undefined);
}

function relevanceOf({ items, text }: Reading): (number | undefined)[] {
  const scores = items.map(({ relevanceScore }) => relevanceScore);
  if (!text) {
    const scale = scores.reduce<number>((most, score) => Math.max(most, score ?? 0), 1);
    return scores.map((score) => score && score / scale);
  }
  if (!hasCallerScores(items)) return text.map(({ likelihood }) => likelihood);
  const rankings = [
    { weight: 1, scores },
    { weight: 1, scores: text.map(({ likelihood, onTopic }) => (onTopic ? likelihood : 0)) },
    { weight: ENTITY_WEIGHT, scores: text.map(({ entityOverlap }) => entityOverlap) },
  ];
  return fuseRankings(rankings, items.length);
}

/** Counts and weighs each item. Nothing is left out yet. */
export function appraise(reading: Reading, conditions: Conditions): Candidate[] {
  const { items, pile } = reading;
  const { settings, count, nowMs } = conditions;
  const relevance = relevanceOf(reading);
  const times = items.map(({ timestamp }) =>
    timestamp === undefined ? undefined : parseTimestamp(timestamp),
  );
  // Age runs from the newest item, so that an order does not change overnight. A future date earns nothing.
  const newestMs = times.reduce<number>((newest, time) => Math.max(newest, time ?? newest), -Infinity);
  const presentMs = Math.min(newestMs, nowMs);
  const pinnedGroups = new Set(items.filter(({ pinned }) => pinned).map(({ group }) => group));

  return items.map((item, index) => {
    const label = (): string => labelById('Context item', item);
    const risk = conditions.riskOf(item) ?? 0;
    if (risk !== 0) parseInput(`${label()}: risk`, riskSchema, risk);
    const timeMs = times[index];
    const halfLives = Math.max(0, presentMs - (timeMs ?? presentMs)) / settings.recencyHalfLifeMs;
    return {
      item,
      passage: pile.passages[index] as Passage,
      tokens: countFor(label, () => count(item.content)),
      timeMs,
      relevance: relevance[index] ?? null,
      soundness: soundnessOf(item, timeMs === undefined ? 0 : halfLives, risk),
      pinned: item.pinned === true || (item.group !== undefined && pinnedGroups.has(item.group)),
      omission: undefined,
    };
  });
}
