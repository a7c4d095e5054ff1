import type { Fields } from '../formats/fields.js';

export interface SpanEvent {
  name: string;
  attributes: Fields;
}

/** A span from any exporter. Attributes are flat, under their dotted names. */
export interface Span {
  traceId: string;
  id: string;
  parentId?: string;
  name: string;
  startMs?: number;
  endMs?: number;
  /** Present if the span failed, though it may be empty. */
  error?: string;
  attributes: Fields;
  events: SpanEvent[];
  /** A log record: only events, which belong to the span with this id. */
  isLog?: boolean;
}
