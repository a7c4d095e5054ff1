import { isRecord, sentences } from '@ojas/core';
import { tidyWindows } from './choose-windows.js';
import { mayBeSentence } from './legible.js';
import { type Passage, passageOf } from './passages.js';

const MAY_BE_LONG_NAME = /^(?:[a-z]{1,20}[_-]){4}/i;
/** A shorter name, such as "add", is also an ordinary word. */
const DISTINCTIVE_NAME = /[_.-]|[a-z][A-Z]/;

/** Every string of a JSON value, with its keys, at any depth. */
function stringsOf(root: unknown): Set<string> {
  const strings = new Set<string>();
  const queue = [root];
  for (const value of queue) {
    if (typeof value === 'string') strings.add(value);
    else if (Array.isArray(value)) for (const child of value) queue.push(child);
    else if (isRecord(value)) for (const entry of Object.entries(value)) queue.push(...entry);
  }
  return strings;
}

/** "Call X before this tool" is documentation, and "before calling X" is not, so the model is told which is which. */
export function withOwnName(field: string, name: unknown): string {
  return typeof name === 'string' && DISTINCTIVE_NAME.test(name)
    ? field.replaceAll(name, 'this tool')
    : field;
}

/** One field, whole. The built-in tier scores a definition as one, so every window carries that score. */
export function fieldPassages(field: string, score: number): Passage[] {
  const windows = sentences(field).map(({ start, end }) => ({ start, end, score }));
  return tidyWindows(windows).map((window) => passageOf(field, window, 'tool'));
}

export function toolPassages(json: string, score: number): Passage[] {
  const definition: unknown = JSON.parse(json);
  const name = isRecord(definition) ? definition.name : undefined;
  return [...stringsOf(definition)]
    .map((field) => (MAY_BE_LONG_NAME.test(field) && field !== name ? field.replace(/[_-]/g, ' ') : field))
    .filter(mayBeSentence)
    .flatMap((field) => fieldPassages(withOwnName(field, name), score));
}
