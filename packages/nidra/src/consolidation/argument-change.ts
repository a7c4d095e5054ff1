import { excerpt } from '@ojas/core';
import { oneLine } from './insight.js';

const MAX_CHANGES = 4;
const MAX_VALUE_CHARS = 80;

export interface ArgumentChange {
  /** The arguments that changed, without their values. */
  names: string;
  description: string;
}

function fieldsOf(input: string): Map<string, string> | undefined {
  if (!input.startsWith('{')) return undefined;
  try {
    const entries = Object.entries(JSON.parse(input) as object);
    return new Map(entries.map(([name, value]) => [name, JSON.stringify(value)]));
  } catch {
    // The log keeps only the start of a long input.
    return undefined;
  }
}

function describe(name: string, from: string | undefined, to: string | undefined): string {
  const show = (value: string): string => excerpt(value, MAX_VALUE_CHARS);
  if (to === undefined) return `leaving out ${name}`;
  return from === undefined
    ? `adding ${name}: ${show(to)}`
    : `changing ${name} from ${show(from)} to ${show(to)}`;
}

/** How one call's arguments differ from another's, or `undefined` if they do not. */
export function argumentChange(failed: string, succeeded: string): ArgumentChange | undefined {
  if (failed === succeeded) return undefined;
  const [before, after] = [fieldsOf(failed), fieldsOf(succeeded)];
  const whole = { names: 'input', description: `changing the input to ${oneLine(succeeded) || 'nothing'}` };
  if (!before || !after) return whole;

  const names = [...new Set([...before.keys(), ...after.keys()])]
    .filter((name) => before.get(name) !== after.get(name))
    .sort();
  if (names.length === 0) return undefined;
  if (names.length > MAX_CHANGES) return whole;
  const description = names.map((name) => describe(name, before.get(name), after.get(name))).join(' and ');
  return { names: names.join(), description };
}

function commandOf(input: string): string[] | undefined {
  const fields = fieldsOf(input);
  return (fields?.get('command') ?? fields?.get('cmd'))?.match(/[^\s",[\]]+/g) ?? undefined;
}

/** One shell tool does many jobs, so an `ls` that works is no fix for an `npm test` that failed. */
export function isOtherCommand(failed: string, succeeded: string): boolean {
  const [before, after] = [commandOf(failed), commandOf(succeeded)];
  if (!before || !after) return false;
  const kept = before.filter((word) => after.includes(word));
  return kept.length <= before.length / 2 && kept.at(-1) !== before.at(-1);
}
