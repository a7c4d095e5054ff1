import { freezeJson, listIfCollection } from './freeze-json.js';

const MAX_FALLBACK_CHARS = 1 << 24;

function holdsNoJson(value: unknown): boolean {
  return value instanceof Error || ArrayBuffer.isView(value);
}

function stringify(value: unknown): string {
  const json = JSON.stringify(value) ?? '';
  // A replacer is slow, and only an empty object can stand for a Map or a Set.
  return json.includes('{}') ? JSON.stringify(value, (_, inner: unknown) => listIfCollection(inner)) : json;
}

/** Any value as the text that a model would be shown: strings as they are, the rest as JSON. Never throws. */
export function toText(value: unknown): string {
  if (typeof value === 'string') return value;
  if (value === undefined || value === null) return '';
  try {
    if (!holdsNoJson(value)) return stringify(value);
  } catch {
    // Cycles, big integers and throwing getters take the slower path below.
  }
  const copy = freezeJson(value, MAX_FALLBACK_CHARS).value;
  return typeof copy === 'string' ? copy : JSON.stringify(copy);
}
