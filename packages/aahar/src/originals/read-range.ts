import { integerIn, OjasError } from '@ojas/core';
import * as z from 'zod';
import type { OriginalRange } from '../cutting/cut.js';
import { isJsonContainer, joinMembers, jsonMembers } from '../cutting/json-members.js';

export const rangeSchema: z.ZodType<OriginalRange> = z
  .strictObject({
    unit: z.enum(['lines', 'elements', 'characters']),
    from: integerIn(1),
    to: integerIn(1),
    path: z
      .string()
      .regex(/^(?:\/|$)/, { error: 'must be a JSON Pointer, such as "/rows"' })
      .optional(),
  })
  .refine(({ from, to }) => from <= to, { error: 'must not end before it starts' });

function valueAt(original: string, path: string): string {
  let json = isJsonContainer(original) ? original.trim() : undefined;
  for (const step of path.split('/').slice(1)) {
    json = json && jsonMembers(json).find((member) => member.step === step)?.value;
  }
  if (json !== undefined) return json;
  throw new OjasError(
    'NOT_FOUND',
    `The original has no JSON at "${path}". Use the range that its marker names.`,
  );
}

function slice<Parts extends string | readonly unknown[]>(
  parts: Parts,
  { unit, from, to }: OriginalRange,
): Parts {
  if (from <= parts.length) return parts.slice(from - 1, to) as Parts;
  throw new OjasError('INVALID_INPUT', `The range starts at ${from}, but there are ${parts.length} ${unit}.`);
}

export function readRange(original: string, range: OriginalRange): string {
  const { unit, path = '' } = range;
  if (unit === 'elements') {
    const json = valueAt(original, path);
    const members = slice(jsonMembers(json), range).map(({ label, value }) => label + value);
    return joinMembers(json, members);
  }
  let text = original;
  if (path !== '') {
    const json = valueAt(original, path);
    text = json.startsWith('"') ? (JSON.parse(json) as string) : json;
  }
  return unit === 'lines' ? slice(text.split('\n'), range).join('\n') : slice(text, range);
}
