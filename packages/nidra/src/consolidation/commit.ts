import { type Memory, OjasError, parseInput, type RecoveryCycleCompletedDetails } from '@ojas/core';
import * as z from 'zod';
import type { Steadiness } from '../health/steadiness.js';
import { MAX_SOURCE_TRACES } from '../store/memory-input.js';
import type { MemoryRecord } from '../store/memory-record.js';
import type { MemoryStore, PendingWrite } from '../store/memory-store.js';
import { isPrunable, type Workspace } from './analyse.js';
import { analysisSchema, type MemoryAnalysis, memorySchema, type Reinforcement } from './analysis.js';
import { corroborated } from './insight.js';

export interface CommitOptions {
  /** The analysis's memories that may be stored, perhaps redacted or with less confidence. All by default. */
  accepted?: readonly Memory[];
}

export interface CommitResult extends Omit<RecoveryCycleCompletedDetails, 'throughSeq' | 'toolsLearnt'> {
  /** False if the analysis was committed before, or memory has since been consolidated or rolled back. */
  committed: boolean;
}

const optionsSchema = z.strictObject({ accepted: z.array(memorySchema).optional() });

const NOTHING_DONE = {
  tracesProcessed: 0,
  memoriesCreated: 0,
  memoriesUpdated: 0,
  memoriesRejected: 0,
  memoriesPruned: 0,
  heuristicsUpdated: 0,
  driftReduction: 0,
};

function isHeuristic({ kind }: MemoryRecord): boolean {
  return kind === 'lesson' || kind === 'procedure';
}

function writesOf({ memories, basis }: MemoryAnalysis, accepted: readonly Memory[]): PendingWrite[] {
  const stranger = accepted.find(({ id }) => !memories.some((memory) => memory.id === id));
  if (stranger)
    throw new OjasError('INVALID_INPUT', `The accepted memory "${stranger.id}" is not in the analysis.`);
  return memories.flatMap((proposed) => {
    const allowed = accepted.find(({ id }) => id === proposed.id);
    if (!allowed) return [];
    const evidence = basis.evidence.find(({ id }) => id === proposed.id);
    const confidence = Math.min(proposed.confidence, allowed.confidence);
    return {
      memory: {
        ...proposed,
        content: allowed.content,
        confidence,
        trust: Math.min(proposed.trust, allowed.trust),
      },
      gist: evidence?.gist ?? '',
      causes: evidence?.seqs.filter((seq) => seq <= basis.throughSeq),
      downgraded: confidence < proposed.confidence || undefined,
    };
  });
}

/** Only a lesson or a procedure gains confidence: a statement is no truer for being repeated. */
function reinforce(store: MemoryStore, { id, sightings, sourceTraceIds }: Reinforcement): MemoryRecord[] {
  const record = store.get(id);
  if (!record) return [];
  const gains = isHeuristic(record) && !record.downgraded;
  const details = {
    id,
    confidence: gains ? corroborated(record.confidence, sightings) : record.confidence,
    sourceTraceIds: [...new Set([...record.sourceTraceIds, ...sourceTraceIds])].slice(-MAX_SOURCE_TRACES),
    atMs: store.context.clock(),
  };
  store.append({ eventType: 'memory_reinforced', details, causes: [record.seq] });
  return [record];
}

export function commit(
  { store, catalogue, backlog }: Workspace,
  steadiness: Steadiness,
  given: MemoryAnalysis,
  options: CommitOptions = {},
): CommitResult {
  const analysis = parseInput('The analysis', analysisSchema, given);
  const { accepted = analysis.memories } = parseInput('Commit options', optionsSchema, options);
  const { generation, throughSeq } = analysis.basis;
  const rollbackSeq = store.context.log.head.seq;
  if (generation !== backlog.progress.generation || throughSeq > rollbackSeq) {
    return { committed: false, ...NOTHING_DONE, rollbackSeq };
  }

  const writes = writesOf(analysis, accepted);
  const memoriesUpdated = writes.filter(({ memory }) => store.get(memory.id)).length;
  // One that was recalled since the analysis is no longer cold.
  const pruned = analysis.prunable.filter((id) => {
    const record = store.get(id);
    return record && isPrunable(record, store);
  });
  const stored = store.write(writes, (memory) => catalogue.succession(memory), pruned.length);
  store.appendBatch('memories_pruned', pruned);
  const reinforced = analysis.reinforced.flatMap((reinforcement) => reinforce(store, reinforcement));

  const heuristics = [...stored, ...reinforced].filter(isHeuristic);
  const toolsLearnt = [
    ...new Set(heuristics.flatMap(({ kind, source }) => (kind === 'lesson' && source) || [])),
  ];
  const counts = {
    tracesProcessed: analysis.tracesProcessed,
    memoriesCreated: writes.length - memoriesUpdated,
    memoriesUpdated,
    memoriesRejected: analysis.memories.length - writes.length,
    memoriesPruned: pruned.length,
    heuristicsUpdated: heuristics.length,
    driftReduction: steadiness.driftEndedBy({ toolsLearnt, throughSeq }),
    rollbackSeq,
  };
  store.append({
    eventType: 'recovery_cycle_completed',
    details: { ...counts, throughSeq, toolsLearnt },
    causes: stored.map(({ seq }) => seq),
  });
  return { committed: true, ...counts };
}
