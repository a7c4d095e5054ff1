import { sha256 } from '@ojas/core';
import { Ojas } from '@ojas/runtime';
import * as z from 'zod';

/** Too short and plain to carry an order. Most names are, and skip the scan. */
const PLAIN = /^[\w.-]{0,20}$/;

let scanner: Ojas['raksha'] | undefined;
const builtInScanner = (): Ojas['raksha'] => (scanner ??= new Ojas().raksha);

/** Names are many and come back in replies, so they meet the built-in scanner alone, whatever the policy. */
export function isHostileName(name: string | undefined): boolean {
  if (name === undefined || PLAIN.test(name)) return false;
  return builtInScanner().inspect(name).action === 'block';
}

/** Equal texts get equal stand-ins, so that repeats and loops still show. */
export function standIn(text: string): string {
  return `[withheld ${sha256(text).slice(0, 12)}]`;
}

export function safeName(name: string): string {
  return isHostileName(name) ? standIn(name) : name;
}

export function withoutSecret(name: string): string {
  return builtInScanner().redact(name).text === name ? name : standIn(name);
}

/** A label that trust policies or rules match on, where a stand-in would slip past them. */
export const plainName = z
  .string()
  .min(1)
  .max(200)
  .refine((name) => !isHostileName(name), { error: 'reads as a prompt injection; use a plain name' });

/** An argument that is stored or sent back as a label. A hostile one is replaced, and the call goes on. */
export const nameArgument = z.string().min(1).max(200).transform(safeName);
