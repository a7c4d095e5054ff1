import { parseJson } from '@ojas/core';

/** An element of an array or a property of an object, as written. Parsing would round large ids. */
export interface JsonMember {
  /** The property's name with its quotes and colon, or nothing in an array. */
  label: string;
  value: string;
  /** Its step in a JSON Pointer. */
  step: string;
}

export function isJsonContainer(text: string): boolean {
  return /^\s*[[{]/.test(text) && parseJson(text) !== undefined;
}

function closingQuote(json: string, opening: number): number {
  let index = opening + 1;
  while (json[index] !== '"') index += json[index] === '\\' ? 2 : 1;
  return index;
}

function toMember(text: string, index: number, inObject: boolean): JsonMember {
  if (!inObject) return { label: '', value: text, step: String(index) };
  const name = text.slice(0, closingQuote(text, 0) + 1);
  const step = (JSON.parse(name) as string).replaceAll('~', '~0').replaceAll('/', '~1');
  return { label: `${name}:`, value: text.slice(text.indexOf(':', name.length) + 1).trim(), step };
}

/** The members of a valid JSON array or object with no space around it. Other values have none. */
export function jsonMembers(json: string): JsonMember[] {
  const members: JsonMember[] = [];
  if (json[0] !== '[' && json[0] !== '{') return members;
  for (let index = 1, start = 1, depth = 0; index < json.length; index++) {
    const char = json[index];
    if (char === '"') index = closingQuote(json, index);
    else if (char === '[' || char === '{') depth++;
    else if (depth > 0 && (char === ']' || char === '}')) depth--;
    else if (depth === 0 && (char === ',' || index === json.length - 1)) {
      const text = json.slice(start, index).trim();
      if (text !== '') members.push(toMember(text, members.length, json[0] === '{'));
      start = index + 1;
    }
  }
  return members;
}

/** Wraps members as `json`, their parent, is wrapped. */
export function joinMembers(json: string, members: readonly string[]): string {
  return `${json.at(0)}${members.join(',')}${json.at(-1)}`;
}
