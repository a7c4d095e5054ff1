export const MEMORY_KINDS = ['fact', 'preference', 'procedure', 'lesson'] as const;
export type MemoryKind = (typeof MEMORY_KINDS)[number];

export interface Memory {
  id: string;
  content: string;
  kind: MemoryKind;
  /** How well the evidence supports it, 0 to 1. */
  confidence: number;
  /** The trust of the least trusted source behind it, 0 to 1. */
  trust: number;
  timestamp: string;
  sourceTraceIds: readonly string[];
}
