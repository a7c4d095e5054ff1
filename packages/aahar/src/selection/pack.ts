import { type ContextItem, sum, type TokenEstimator } from '@ojas/core';
import type { Excerpt } from '../cutting/cut.js';
import { budgetTooSmall } from '../token-count.js';
import { bestFirst, type Candidate, precedenceOf, unitsOf, worthOf } from './candidate.js';
import { omissionMarker } from './omission-marker.js';

/** Less room than this holds no useful sentence. */
const MIN_CUT_TOKENS = 12;
const MAX_CUT_ATTEMPTS = 4;
/** Added to each item's cost, so that scraps do not go first merely for being short. */
const ITEM_OVERHEAD_TOKENS = 20;

export interface PackRules {
  tokenBudget: number;
  count: TokenEstimator;
  withMarker: boolean;
  /** Whether relevance is a likelihood, which can be weighed against cost. A caller's ranking cannot. */
  perToken: boolean;
  easingOf(item: ContextItem): number;
  cut(item: ContextItem, tokens: number): Excerpt | undefined;
}

export interface Packed {
  /** Every item in the caller's order. Those without an omission are kept. */
  candidates: Candidate[];
  /** The kept ones, best first. */
  kept: Candidate[];
  excerpts: Map<Candidate, Excerpt>;
  marker?: ContextItem;
  tokens: number;
}

interface Unit {
  members: Candidate[];
  best: Candidate;
  tokens: number;
  claim: number;
}

function rankUnits(candidates: readonly Candidate[], rules: PackRules): Unit[] {
  const units = unitsOf(candidates.filter(({ omission }) => !omission)).map((members) => {
    const best = members.reduce((a, b) => (bestFirst(a, b) <= 0 ? a : b));
    const tokens = members.reduce((total, member) => total + member.tokens, 0);
    const cost = rules.perToken ? tokens / members.length + ITEM_OVERHEAD_TOKENS : 1;
    return { members, best, tokens, claim: (worthOf(best) * rules.easingOf(best.item)) / cost };
  });
  if (rules.perToken && units.length > 0) {
    // However long the best item is, a crowd of short, weak ones must not push it out.
    units.reduce((a, b) => (worthOf(b.best) > worthOf(a.best) ? b : a)).claim = Number.MAX_VALUE;
  }
  return units.sort(
    (a, b) => precedenceOf(a.best) - precedenceOf(b.best) || (a.best.pinned ? 0 : b.claim - a.claim),
  );
}

function fill(judged: readonly Candidate[], rules: PackRules, reservedTokens: number): Packed {
  const candidates = judged.map((candidate) => ({ ...candidate }));
  const limit = rules.tokenBudget - reservedTokens;
  const admitted: Unit[] = [];
  const excerpts = new Map<Candidate, Excerpt>();
  let tokens = 0;
  let attempts = 0;
  for (const unit of rankUnits(candidates, rules)) {
    const { best, members } = unit;
    if (best.pinned || tokens + unit.tokens <= limit) {
      admitted.push(unit);
      tokens += unit.tokens;
      continue;
    }
    const cuttable = best.item.group === undefined && !best.item.resolveContent;
    const worthTrying = cuttable && limit - tokens >= MIN_CUT_TOKENS && attempts++ < MAX_CUT_ATTEMPTS;
    const excerpt = worthTrying ? rules.cut(best.item, limit - tokens) : undefined;
    if (excerpt) {
      admitted.push(unit);
      excerpts.set(best, excerpt);
      tokens += excerpt.tokens;
    } else for (const member of members) member.omission = { reason: 'over_budget' };
  }
  const kept = admitted.sort((a, b) => bestFirst(a.best, b.best)).flatMap(({ members }) => members);
  return { candidates, kept, excerpts, tokens };
}

/** Fills the budget with the strongest claims. Throws if the pinned items alone exceed it. */
export function pack(candidates: readonly Candidate[], rules: PackRules): Packed {
  const { tokenBudget, count } = rules;
  const pinnedTokens = sum(
    candidates.map(({ pinned, tokens, omission }) => (pinned && !omission ? tokens : 0)),
  );
  if (pinnedTokens > tokenBudget) throw budgetTooSmall('The pinned items', pinnedTokens, tokenBudget);
  const unmarked = fill(candidates, rules, 0);
  // Making room for the marker can leave more out, which can lengthen the marker. The room only ever grows.
  for (let packed = unmarked, reserved = 0; ; packed = fill(candidates, rules, reserved)) {
    const marker = rules.withMarker ? omissionMarker(packed.candidates) : undefined;
    if (!marker) return packed;
    const markerTokens = count(marker.content);
    if (packed.tokens + markerTokens <= tokenBudget)
      return { ...packed, marker, tokens: packed.tokens + markerTokens };
    if (markerTokens <= reserved) return unmarked;
    reserved = markerTokens;
  }
}
