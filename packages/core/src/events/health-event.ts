import * as z from 'zod';
import { SEVERITIES, type Severity } from '../defence/index.js';
import { integerIn } from '../validation/index.js';
import type { EventCatalogue, KnownHealthEventType } from './catalogue/index.js';

export const EVENT_FORMAT_VERSION = 1;

/** Any string is a valid type: readers keep, and skip, those that they do not know. */
export type HealthEventType = KnownHealthEventType | (string & {});

export type DetailsOf<Type extends HealthEventType> = Type extends KnownHealthEventType
  ? EventCatalogue[Type]
  : object;

export interface HealthEvent<Type extends HealthEventType = string> {
  readonly v: number;
  /** Counts from 1 within a log, with no gaps. */
  readonly seq: number;
  /** Present only if the log has a clock. */
  readonly timestamp?: string;
  readonly eventType: Type;
  readonly detectedBy: string;
  readonly agentId: string;
  readonly severity: Severity;
  readonly details: Readonly<DetailsOf<Type>>;
  readonly recommendedAction?: string;
  /** The `seq`s of the earlier events that led to this one. */
  readonly causes: readonly number[];
  /** SHA-256, in hex, of the previous event's hash and this event's other fields. */
  readonly hash: string;
}

/** An event before the log numbers, stamps and seals it. */
export interface EventDraft<Type extends HealthEventType = string> {
  eventType: Type;
  detectedBy: string;
  agentId: string;
  /** `info` by default. */
  severity?: Severity;
  details: DetailsOf<Type>;
  recommendedAction?: string;
  causes?: readonly number[];
}

/** Narrows by `eventType` in a `switch`. */
export type KnownHealthEvent = { [Type in KnownHealthEventType]: HealthEvent<Type> }[KnownHealthEventType];

export function isEventOf<Type extends KnownHealthEventType>(
  event: HealthEvent,
  eventType: Type,
): event is HealthEvent<Type> {
  return event.eventType === eventType;
}

/** Strict, because a field outside the envelope would not be covered by the hash. */
export const healthEventSchema: z.ZodType<HealthEvent> = z.strictObject({
  v: integerIn(1, EVENT_FORMAT_VERSION),
  seq: integerIn(1),
  timestamp: z.string().optional(),
  eventType: z.string(),
  detectedBy: z.string(),
  agentId: z.string(),
  severity: z.enum(SEVERITIES),
  details: z.record(z.string(), z.unknown()),
  recommendedAction: z.string().optional(),
  causes: z.array(integerIn(1)),
  hash: z.string(),
});
