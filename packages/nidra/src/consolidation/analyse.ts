import { errorMessage, type Memory, settleWithin } from '@ojas/core';
import type { MemorySummariser } from '../options.js';
import type { Settings } from '../policy.js';
import type { Catalogue } from '../store/catalogue.js';
import { MAX_SOURCE_TRACES } from '../store/memory-input.js';
import type { MemoryRecord } from '../store/memory-record.js';
import type { MemoryStore } from '../store/memory-store.js';
import { coldFromMs } from '../temperature/warmth.js';
import type { MemoryAnalysis } from './analysis.js';
import { echoedMemories } from './echo.js';
import { digest, type Finding, gather } from './gather.js';
import { corroborated } from './insight.js';
import type { LoggedTrace, TraceBacklog } from './trace-backlog.js';

const TRUST = { user: 0.9, agent: 0.6 };
const SUMMARIES_AT_ONCE = 4;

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

function isEcho({ id, quotes, origin }: Finding, { store, catalogue }: Workspace): boolean {
  if (quotes === undefined) return false;
  const echoed = echoedMemories(catalogue.index, quotes).flatMap((other) => store.get(other) ?? []);
  if (origin === 'tool') return echoed.length > 0;
  return echoed.some(
    (record) =>
      record.id !== id &&
      record.supersededBy === undefined &&
      record.trust >= TRUST.user &&
      store.textOf(record)?.replace(/\W+$/, '') === quotes.replace(/\W+$/, ''),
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

/** Rewords the drafts in place, and returns what went wrong. It gives up at the first failure. */
async function reword(
  drafts: readonly (readonly [Memory, Finding])[],
  summariser: MemorySummariser,
  { timeoutMs, maxContentChars }: Settings,
): Promise<string[]> {
  const problems = new Set<string>();
  const queue = drafts.values();
  const work = async (): Promise<void> => {
    for (const [memory, finding] of queue) {
      if (problems.size > 0) return;
      const traces = sourcesOf(finding).map(({ details }) => details);
      const answer = await settleWithin(timeoutMs, (signal) =>
        summariser.summarise(structuredClone(memory), traces, signal),
      );
      if (answer.status === 'timed_out') problems.add(`No answer within ${timeoutMs} ms.`);
      else if (answer.status === 'rejected') problems.add(errorMessage(answer.reason));
      else if (
        typeof answer.value === 'string' &&
        answer.value.trim() &&
        answer.value.length <= maxContentChars
      ) {
        memory.content = answer.value.trim();
      } else problems.add(`The answer must be a text of 1 to ${maxContentChars} characters.`);
    }
  };
  await Promise.all(Array.from({ length: SUMMARIES_AT_ONCE }, work));
  return [...problems].map((problem) => `The summariser failed, so built-in wording was used: ${problem}`);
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

  const drafts = chosen.map((finding) => [draft(finding, settings), finding] as const);
  const warnings = summariser ? await reword(drafts, summariser, settings) : [];
  return {
    memories: drafts.map(([memory]) => memory),
    reinforced,
    prunable,
    tracesProcessed: waiting.length,
    omitted,
    warnings,
    basis: { generation, throughSeq: waiting.at(-1)?.seq ?? throughSeq, evidence },
  };
}
