import { SEVERITIES } from '../defence/index.js';
import { OjasError } from '../errors/index.js';
import { canonicalJson, freezeJson, isRecord, type Redactor } from '../json/index.js';
import { excerpt, redactedExcerpt } from '../text/index.js';
import { type ChainHead, hashEvent } from './event-hash.js';
import { EVENT_FORMAT_VERSION, type EventDraft, type HealthEvent } from './health-event.js';

const MAX_FIELD_CHARS = 1024;
const MAX_CAUSES = 256;
const NO_CAUSES: readonly number[] = Object.freeze([]);

export interface SealSettings {
  maxDetailsChars: number;
  redact?: Redactor;
}

function invalid(problem: string): OjasError {
  return new OjasError('INVALID_INPUT', `An event's ${problem}.`);
}

function textField(name: string, value: unknown, redact?: Redactor): string {
  if (typeof value !== 'string') throw invalid(`${name} must be a string`);
  return redact ? redactedExcerpt(value, MAX_FIELD_CHARS, redact) : excerpt(value, MAX_FIELD_CHARS);
}

function earlierCauses(causes: readonly number[] | undefined, seq: number): readonly number[] {
  if (!causes?.length) return NO_CAUSES;
  if (!causes.every((cause) => Number.isInteger(cause) && cause >= 1 && cause < seq)) {
    throw invalid(`causes must be the seqs of earlier events, from 1 to ${seq - 1}`);
  }
  return Object.freeze(causes.slice(-MAX_CAUSES));
}

/** Turns a draft into the frozen event that follows `previous`. The draft is copied, never kept. */
export function sealEvent(
  draft: EventDraft,
  previous: ChainHead,
  timestamp: string | undefined,
  { maxDetailsChars, redact }: SealSettings,
): HealthEvent {
  const { severity = 'info', recommendedAction } = draft;
  if (!SEVERITIES.includes(severity)) throw invalid(`severity must be one of ${SEVERITIES.join(', ')}`);

  const { value, truncated } = freezeJson(draft.details ?? {}, maxDetailsChars, redact);
  const fields = isRecord(value) ? value : Object.freeze({ value });
  const details = truncated ? Object.freeze({ ...fields, detailsTruncated: true }) : fields;

  const event: { -readonly [Key in keyof HealthEvent]: HealthEvent[Key] } = {
    v: EVENT_FORMAT_VERSION,
    seq: previous.seq + 1,
    eventType: textField('eventType', draft.eventType),
    detectedBy: textField('detectedBy', draft.detectedBy),
    agentId: textField('agentId', draft.agentId, redact),
    severity,
    details,
    causes: earlierCauses(draft.causes, previous.seq + 1),
    hash: '',
  };
  if (timestamp !== undefined) event.timestamp = timestamp;
  if (recommendedAction !== undefined) {
    event.recommendedAction = textField('recommendedAction', recommendedAction, redact);
  }
  // An untruncated copy is already in canonical order, which spares the hot path a second walk.
  event.hash = hashEvent(previous.hash, event, truncated ? canonicalJson(details) : JSON.stringify(details));
  return Object.freeze(event);
}
