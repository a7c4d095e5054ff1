import { isRecord, toText } from '@ojas/core';
import { type Fields, fieldsOf, recordsOf } from '../formats/fields.js';

/** OTLP's `AnyValue` as a plain value. */
export function readAnyValue(value: unknown): unknown {
  const { stringValue, boolValue, intValue, doubleValue, arrayValue, kvlistValue } = fieldsOf(value);
  if (arrayValue) return recordsOf(fieldsOf(arrayValue).values).map(readAnyValue);
  if (kvlistValue) return readAttributes(fieldsOf(kvlistValue).values ?? []);
  const number = intValue ?? doubleValue;
  return number === undefined ? (stringValue ?? boolValue) : Number(number);
}

function flatten(fields: Fields, prefix: string): [string, unknown][] {
  return Object.entries(fields).flatMap(([key, value]): [string, unknown][] => [
    [prefix + key, value],
    ...(isRecord(value) ? flatten(value, `${prefix}${key}.`) : []),
  ]);
}

/** OTLP's list of keys and values, or an SDK's object, which Phoenix nests. */
export function readAttributes(attributes: unknown): Fields {
  if (isRecord(attributes)) return Object.fromEntries(flatten(attributes, ''));
  return Object.fromEntries(
    recordsOf(attributes).map(({ key, value }) => [toText(key), readAnyValue(value)]),
  );
}

/** The first of several spellings that is present. */
export function firstOf(attributes: Fields, names: readonly string[]): unknown {
  return names.map((name) => attributes[name]).find((value) => value != null);
}

/**
 * A list that was flattened into `prefix.0.key`, in order. Each item keeps its own keys flat, less the
 * `wrapper` that OpenInference puts before them.
 */
export function listAt(attributes: Fields, prefix: string, wrapper = ''): Fields[] {
  const whole = attributes[prefix];
  const items = new Map<number, [string, unknown][]>();
  if (Array.isArray(whole))
    for (const [index, item] of recordsOf(whole).entries()) items.set(index, flatten(item, ''));
  for (const [name, value] of Object.entries(attributes)) {
    const match = name.startsWith(prefix) ? /^\.(\d+)\.(.+)/.exec(name.slice(prefix.length)) : null;
    if (!match) continue;
    const entries = items.get(Number(match[1])) ?? [];
    entries.push([match[2] ?? '', value]);
    items.set(Number(match[1]), entries);
  }
  const unwrap = (key: string): string => (key.startsWith(wrapper) ? key.slice(wrapper.length) : key);
  return [...items]
    .sort(([a], [b]) => a - b)
    .map(([, entries]) => Object.fromEntries(entries.map(([key, value]) => [unwrap(key), value])));
}
