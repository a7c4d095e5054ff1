import { isRecord, OjasError, parseJson, parseTimestamp } from '@ojas/core';

export type Fields = Record<string, unknown>;

export function invalid(message: string): OjasError {
  return new OjasError('INVALID_INPUT', message);
}

export function fieldsOf(value: unknown): Fields {
  return isRecord(value) ? value : {};
}

/** The objects in a value that should be a list of them. */
export function recordsOf(value: unknown): Fields[] {
  return Array.isArray(value) ? value.filter(isRecord) : [];
}

/** A name or an id. Exporters write `null` or an empty string where there is none. */
export function nameOf(value: unknown): string | undefined {
  if (typeof value === 'number') return String(value);
  return typeof value === 'string' && value !== '' ? value : undefined;
}

export function flagOf(value: unknown): boolean | undefined {
  return typeof value === 'boolean' ? value : undefined;
}

/** The end of the year 9999, after which ISO 8601 needs a sign. */
const LATEST_MS = 253_402_300_799_999;

/** ISO 8601, or a count of seconds, milliseconds, microseconds or nanoseconds since 1970, as milliseconds. */
export function epochMsOf(value: unknown): number | undefined {
  if (typeof value === 'string' && !/^\d{9,20}(?:\.\d{1,9})?$/.test(value)) return parseTimestamp(value);
  const count = typeof value === 'string' ? Number(value) : value;
  if (typeof count !== 'number' || count <= 0) return undefined;
  // The units are a thousand times apart, and only one puts the count between 1973 and 5138.
  if (count < 1e11) return count * 1e3;
  if (count < 1e14) return count;
  return count < 1e17 ? count / 1e3 : count / 1e6;
}

export function isoOf(epochMs: number | undefined): string | undefined {
  return epochMs !== undefined && epochMs >= 0 && epochMs <= LATEST_MS
    ? new Date(epochMs).toISOString()
    : undefined;
}

export function timestampOf(value: unknown): string | undefined {
  return isoOf(epochMsOf(value));
}

/** The value that a string of JSON holds, or else the value as it was. */
export function parseEmbedded(value: unknown): unknown {
  if (typeof value !== 'string' || !/^\s*[[{]/.test(value)) return value;
  return parseJson(value) ?? value;
}
