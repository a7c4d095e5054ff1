import type * as z from 'zod';
import { OjasError } from '../errors/index.js';

const MAX_SHOWN_CHARS = 60;
/** A misspelt name, a number or a date. Any other text may be a key or private, and errors end up in logs. */
const QUOTABLE = /^(?:[a-z _-]{0,24}|[\w .:/+-]{0,10})$/;
const SECRET_FIELD = /secret|password|credential|authorization|headers|key$|token$/i;

function show(value: unknown): string {
  if (typeof value === 'string') {
    return JSON.stringify(value.length > MAX_SHOWN_CHARS ? `${value.slice(0, MAX_SHOWN_CHARS)}…` : value);
  }
  if (typeof value === 'function') return 'a function';
  if (typeof value === 'object' && value !== null) return Array.isArray(value) ? 'an array' : 'an object';
  return String(value as number | boolean | bigint | symbol | null | undefined);
}

function showRejected({ input, path }: z.core.$ZodIssue): string {
  const isSecret = path.some((field) => SECRET_FIELD.test(String(field)));
  if (typeof input === 'number' && isSecret) return 'a number';
  const isHidden = typeof input === 'string' && (isSecret || !QUOTABLE.test(input));
  return isHidden ? `a string of ${input.length} characters` : show(input);
}

function explain(issue: z.core.$ZodRawIssue): string | undefined {
  switch (issue.code) {
    case 'unrecognized_keys': {
      const { shape, keyType } = issue.inst as { shape?: object; keyType?: z.ZodEnum };
      const names = shape ? Object.keys(shape) : (keyType?.options ?? []);
      return `has no ${issue.keys.map(show).join(' or ')}; valid names are ${names.join(', ')}`;
    }
    case 'invalid_value':
      return `must be one of ${issue.values.map(show).join(', ')}`;
    case 'invalid_type': {
      const { shape } = (issue.inst ?? {}) as { shape?: object };
      return `must be of type ${issue.expected}${shape ? `, with the fields ${Object.keys(shape).join(', ')}` : ''}`;
    }
    default:
      return undefined;
  }
}

function parseOrThrow<Output>(
  code: string,
  subject: string,
  schema: z.ZodType<Output>,
  input: unknown,
  options?: { jitless: true },
): Output {
  const plain = schema.safeParse(input, options);
  if (plain.success) return plain.data;

  // Parse options slow zod down, so only a failure pays for the wording.
  const { error = plain.error } = schema.safeParse(input, { error: explain, reportInput: true });
  const problems = error.issues.map((issue) => {
    const where = issue.path.length > 0 ? `${subject}: ${issue.path.join('.')}` : subject;
    const got = issue.code === 'unrecognized_keys' ? '' : ` (got ${showRejected(issue)})`;
    return `${where} ${issue.message}${got}.`;
  });
  throw new OjasError(code, problems.join(' '), { details: { path: error.issues[0]?.path } });
}

/** Checks a class's policy and fills in its defaults. Use `z.strictObject`, so that a typo throws. */
export function parseSettings<Output>(owner: string, schema: z.ZodType<Output>, input: unknown): Output {
  // Compiling a parser does not pay for settings, which are read once.
  return parseOrThrow('INVALID_SETTING', `${owner} policy`, schema, input === undefined ? {} : input, {
    jitless: true,
  });
}

/** Checks a method's argument. `subject` opens the message, as in `Context item "a"`. */
export function parseInput<Output>(subject: string, schema: z.ZodType<Output>, input: unknown): Output {
  return parseOrThrow('INVALID_INPUT', subject, schema, input);
}

/** Names a value by its `id` where it has one, so that an error points at the right row. */
export function labelById(noun: string, value: unknown, index?: number): string {
  const id: unknown = (value as { id?: unknown } | null | undefined)?.id;
  if (typeof id === 'string') return `${noun} ${show(id)}`;
  return index === undefined ? noun : `${noun} at index ${index}`;
}
