import type { Memory } from '@ojas/core';
import type { MemorySummariser } from '../options.js';
import type { Settings } from '../policy.js';
import type { Catalogue } from '../store/catalogue.js';
import { MAX_SOURCE_TRACES } from '../store/memory-input.js';
import type { MemoryRecord } from '../store/memory-record.js';
import type { MemoryStore } from '../store/memory-store.js';
import { coldFromMs } from '../temperature/warmth.js';
import type { MemoryAnalysis } from './analysis.js';
import { echoes } from './echo.js';
import { digest, type Finding, gather } from './gather.js';
import { corroborated } from './insight.js';
import { reword } from './reword.js';
import type { LoggedTrace, TraceBacklog } from './trace-backlog.js';

const TRUST = { user: 0.9, agent: 0.6 };

export interface Workspace {
  store: MemoryStore;
  catalogue: Catalogue;
  backlog: TraceBacklog;
}

function sourcesOf({ traces }: Finding): LoggedTrace[] {
  return traces.slice(-MAX_SOURCE_TRACES);
}

function traceIdsOf(finding: Finding): string[] {
  return sourcesOf(finding).map(({ details }) => details.traceId);
}

function draft(finding: Finding, { toolTrust }: Settings): Memory {
  const { id, content, kind, origin, source, confidence, sightings, traces } = finding;
  return {
    id,
    content,
    kind,
    // A tool that repeats itself has not proved anything.
    confidence: kind === 'fact' ? confidence : corroborated(confidence, sightings - 1),
    trust: origin === 'tool' ? toolTrust : TRUST[origin],
    timestamp: new Date((traces.at(-1) as LoggedTrace).details.atMs).toISOString(),
    sourceTraceIds: traceIdsOf(finding),
    source,
  };
}

export function isPrunable(record: MemoryRecord, { settings, context }: MemoryStore): boolean {
  return (
    record.gist !== undefined &&
    record.confidence < settings.pruneBelowConfidence &&
    coldFromMs(record.warmth, settings) <= context.clock()
  );
}

function isKnown({ id, gist }: Finding, store: MemoryStore): boolean {
  const record = store.get(id);
  if (!record) return false;
  // A memory that the caller has rewritten is the caller's.
  if (record.gist === undefined) return true;
  return record.supersededBy === undefined && (gist === '' || record.gist === digest(gist));
}

/** Storing what was only recalled would breed copies. A user's word is needless only if it is as well trusted. */
function isEcho({ quotes, origin }: Finding, { store, catalogue }: Workspace): boolean {
  if (quotes === undefined) return false;
  return echoes(quotes, store, catalogue.index).some(
    ({ record, isWhole }) =>
      origin === 'tool' || (isWhole && record.supersededBy === undefined && record.trust >= TRUST.user),
  );
}

/** The most confident findings that fit, and of equals the newest, in their first order. */
function choose(findings: readonly Finding[], room: number, workspace: Workspace): [Finding[], number] {
  const ranked = findings.toReversed().sort((a, b) => b.confidence - a.confidence);
  const chosen = new Set<Finding>();
  let omitted = 0;
  for (const finding of ranked) {
    if (chosen.size >= room) omitted++;
    else if (!isEcho(finding, workspace)) chosen.add(finding);
  }
  return [findings.filter((finding) => chosen.has(finding)), omitted];
}

export async function analyse(workspace: Workspace, summariser?: MemorySummariser): Promise<MemoryAnalysis> {
  const { store, backlog } = workspace;
  const { settings } = store;
  const { generation, throughSeq } = backlog.progress;
  const waiting = backlog.waiting();
  const findings = gather([...backlog.lookBack, ...waiting], throughSeq);

  const seenAgain = new Set(findings.map(({ id }) => id));
  const prunable = [...store.state.records.values()]
    .filter((record) => isPrunable(record, store) && !seenAgain.has(record.id))
    .map(({ id }) => id);
  const free = settings.maxMemories - store.state.records.size + prunable.length;
  const [chosen, omitted] = choose(
    findings.filter((finding) => !isKnown(finding, store)),
    Math.min(settings.maxMemoriesPerCycle, free),
    workspace,
  );
  const reinforced = findings
    .filter((finding) => isKnown(finding, store))
    .map((finding) => ({
      id: finding.id,
      sightings: finding.sightings,
      sourceTraceIds: traceIdsOf(finding),
    }));
  const evidence = chosen.map((finding) => ({
    id: finding.id,
    gist: digest(finding.gist),
    seqs: sourcesOf(finding).map(({ seq }) => seq),
  }));

  const drafts = chosen.map((finding) => ({ memory: draft(finding, settings), traces: sourcesOf(finding) }));
  const warnings = summariser ? await reword(drafts, summariser, settings) : [];
  return {
    memories: drafts.map(({ memory }) => memory),
    reinforced,
    prunable,
    tracesProcessed: waiting.length,
    omitted,
    warnings,
    basis: { generation, throughSeq: waiting.at(-1)?.seq ?? throughSeq, evidence },
  };
}
