import { type EventLog, excerpt, mean } from '@ojas/core';
import { countByReason } from '../selection/omission-marker.js';
import type { Packed } from '../selection/pack.js';
import type { Selection } from '../selection/selection.js';
import { isDuplicate, measureContext, tokensOf } from './measures.js';
import type { SelectionsState } from './selections-state.js';

const MAX_LISTED = 40;
const MAX_ID_CHARS = 100;

/** Logs a selection, and the start of an overload: an agent that stays overloaded is reported once. */
export function recordSelection(
  log: EventLog,
  state: SelectionsState,
  agentId: string,
  { candidates, kept, excerpts }: Packed,
  { omitted, tokens, tokenBudget }: Selection,
): void {
  const offeredTokens = tokensOf(candidates);
  const read = kept.map((candidate) => ({
    ...candidate,
    tokens: (excerpts.get(candidate) ?? candidate).tokens,
  }));
  const selected = log.append({
    eventType: 'context_selected',
    detectedBy: 'aahar',
    agentId,
    details: {
      offeredItems: candidates.length,
      offeredTokens,
      keptItems: kept.length,
      tokens,
      tokenBudget,
      keptIds: kept.slice(0, MAX_LISTED).map(({ item }) => excerpt(item.id, MAX_ID_CHARS)),
      omitted: omitted
        .slice(0, MAX_LISTED)
        .map(({ id, reason, tokens }) => ({ id: excerpt(id, MAX_ID_CHARS), reason, tokens })),
      omittedByReason: countByReason(candidates),
      measures: measureContext(candidates, read, tokenBudget),
    },
  });
  if (offeredTokens <= tokenBudget || state.isOverloaded(selected.agentId)) return;
  log.append({
    eventType: 'context_overload_detected',
    detectedBy: 'aahar',
    agentId,
    severity: offeredTokens > 2 * tokenBudget ? 'medium' : 'low',
    details: {
      tokens: offeredTokens,
      tokenBudget,
      averageRelevance: mean(candidates.map(({ relevance }) => relevance).filter((known) => known !== null)),
      duplicateRatio: candidates.filter(isDuplicate).length / candidates.length,
    },
    recommendedAction: 'More context was offered than fits. Retrieve less, or raise tokenBudget.',
    causes: [selected.seq],
  });
}
