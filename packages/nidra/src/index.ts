export type { AuditedPair, MemoryAudit, StaleMemory } from './audit/audit.js';
export type { MemoryAnalysis } from './consolidation/analysis.js';
export type { CommitOptions, CommitResult } from './consolidation/commit.js';
export type { NidraDimensions } from './health/assess.js';
export type { MemoryRelation } from './comparison/rules.js';
export { type MemoryStats, Nidra } from './nidra.js';
export type {
  MemorySummariser,
  NidraOptions,
  ProposedWrite,
  WriteScreen,
  WriteScreening,
} from './options.js';
export { type NidraPolicy, nidraPolicySchema } from './policy.js';
export type { RecallOptions } from './recall/recall.js';
export type { MemoryDelta } from './store/delta.js';
export type { MemoryInput } from './store/memory-input.js';
export type { StoredMemory } from './store/memory-record.js';
export type { RollbackResult } from './store/undo.js';
