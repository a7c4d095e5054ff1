import { compareStatements } from '../comparison/compare.js';
import { readStatement, type Statement } from '../comparison/statement.js';
import type { Document } from '../recall/search-index.js';
import type { Catalogue } from '../store/catalogue.js';
import type { MemoryRecord } from '../store/memory-record.js';
import type { MemoryStore } from '../store/memory-store.js';
import { coldFromMs } from '../temperature/warmth.js';
import { SimilarityFinder } from './similar-pairs.js';

export interface AuditedPair {
  olderId: string;
  newerId: string;
  /** Why, in plain English. */
  basis: string;
  advice: string;
}

export interface StaleMemory {
  id: string;
  reason: 'superseded' | 'cold' | 'text_lost';
  basis: string;
  advice: string;
}

export interface MemoryAudit {
  memoriesChecked: number;
  pairsCompared: number;
  /** In each, the newer adds nothing to the older. */
  duplicates: AuditedPair[];
  conflicts: AuditedPair[];
  /** Possible rewordings, too doubtful to call duplicates. */
  similar: AuditedPair[];
  stale: StaleMemory[];
  /** How the findings were reached, and so how far to trust them. */
  basis: string;
}

const BASIS =
  'Each memory was compared with the few earlier ones that share its rarest words, by wording, negation, numbers ' +
  'and exceptions. No language model read them, so check a finding before you act on it. Nothing was changed.';

const ADVICE = {
  duplicate: 'If they do say the same, forget the newer.',
  conflict: 'Check which is true now, and forget or correct the other.',
  similar: 'Read both, and forget one only if they say the same.',
};

const SETTLED = {
  basis: 'They give one thing two values.',
  advice: 'Recall already puts the newer first. If it is wrong, forget it.',
};

function staleness(record: MemoryRecord, store: MemoryStore, nowMs: number): StaleMemory | undefined {
  const { id, supersededBy, warmth } = record;
  if (store.textOf(record) === undefined) {
    const advice = 'Restore the content store, or forget the memory.';
    return { id, reason: 'text_lost', basis: 'The content store does not hold its text.', advice };
  }
  if (supersededBy !== undefined) {
    const advice = 'Keep it as history, or forget it.';
    return { id, reason: 'superseded', basis: `Memory "${supersededBy}" updates it.`, advice };
  }
  if (coldFromMs(warmth, store.settings) > nowMs) return undefined;
  const basis = `It has not been used since ${new Date(warmth.atMs).toISOString()}.`;
  return { id, reason: 'cold', basis, advice: 'Check that it is still true.' };
}

export function audit(store: MemoryStore, catalogue: Catalogue): MemoryAudit {
  const { index } = catalogue;
  const finder = new SimilarityFinder(index);
  const records = store.all();
  const nowMs = store.context.clock();
  const found: Record<keyof typeof ADVICE, AuditedPair[]> = { duplicate: [], conflict: [], similar: [] };
  const readIfCurrent = ({ id }: Document): Statement | undefined => {
    const record = store.get(id) as MemoryRecord;
    const text = record.supersededBy === undefined ? store.textOf(record) : undefined;
    return text === undefined ? undefined : readStatement(text);
  };

  let pairsCompared = 0;
  for (const { id, supersededBy } of records) {
    if (supersededBy !== undefined) found.conflict.push({ olderId: id, newerId: supersededBy, ...SETTLED });
    const document = index.get(id);
    if (!document) continue;
    const original = index.get(catalogue.firstCopyOf(id) ?? id) as Document;
    const others = new Set([original, ...finder.before(document)].filter((other) => other !== document));
    const own = others.size > 0 ? readIfCurrent(document) : undefined;
    for (const other of others) {
      const theirs = own && readIfCurrent(other);
      if (!theirs) continue;
      pairsCompared++;
      const isNewer = document.timeMs >= other.timeMs;
      const { relation, basis, isSimilar } = isNewer
        ? compareStatements(theirs, own)
        : compareStatements(own, theirs);
      const finding = isSimilar ? 'similar' : relation;
      if (finding === 'unrelated') continue;
      const [olderId, newerId] = isNewer ? [other.id, id] : [id, other.id];
      found[finding].push({ olderId, newerId, basis, advice: ADVICE[finding] });
      // Its likeness to the rest has been reported for the memory that it repeats.
      if (relation === 'duplicate') break;
    }
  }
  return {
    memoriesChecked: records.length,
    pairsCompared,
    duplicates: found.duplicate,
    conflicts: found.conflict,
    similar: found.similar,
    stale: records.flatMap((record) => staleness(record, store, nowMs) ?? []),
    basis: BASIS,
  };
}
