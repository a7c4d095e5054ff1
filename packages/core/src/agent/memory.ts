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
  /** The newest few traces that it was learnt from. */
  sourceTraceIds: readonly string[];
  /** Who or what said it, such as `user` or a tool's name. */
  source?: string;
  /** The id of the memory that updates this one, which is now history. */
  supersededBy?: string;
}
