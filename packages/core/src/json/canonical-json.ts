import { isRecord } from './json-value.js';

function sortKeys(_key: string, value: unknown): unknown {
  if (!isRecord(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** JSON that does not depend on the order in which keys were written, for hashing and comparing. */
export function canonicalJson(value: unknown): string {
  return JSON.stringify(value, sortKeys);
}
