import type { StandardSchemaWithJSON } from '@modelcontextprotocol/server';
import * as z from 'zod';
import { safeName } from '../screening/names.js';

const MAX_ISSUES = 5;
const MAX_KEY_CHARS = 40;

/** No message quotes a value, which could be hostile. */
function explain(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code === 'invalid_type' && issue.input === undefined) return `is required (${issue.expected})`;
  if (issue.code !== 'unrecognized_keys') return undefined;
  const { shape, keyType } = issue.inst as { shape?: object; keyType?: z.ZodEnum };
  const valid = shape ? Object.keys(shape) : (keyType?.options ?? []);
  const unknown = issue.keys.slice(0, MAX_ISSUES).map((key) => `"${safeName(key).slice(0, MAX_KEY_CHARS)}"`);
  return `there is no ${unknown.join(' or ')}; valid names are ${valid.join(', ')}`;
}

function toJsonSchema(schema: z.ZodType, io: 'input' | 'output'): Record<string, unknown> {
  // Every listed tool costs the model tokens, so what tells it nothing is left out.
  const { $schema: _dialect, ...json } = z.toJSONSchema(schema, {
    io,
    override({ jsonSchema }): void {
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
      if (jsonSchema.minLength === 1) delete jsonSchema.minLength;
    },
  });
  return json;
}

/** Converts to JSON once. Over HTTP, the SDK would convert a zod schema at every request. */
function forSdk<Output>(
  schema: z.ZodType,
  io: 'input' | 'output',
  validate: StandardSchemaWithJSON<unknown, Output>['~standard']['validate'],
): StandardSchemaWithJSON<unknown, Output> {
  let json: Record<string, unknown> | undefined;
  const convert = (): Record<string, unknown> => (json ??= toJsonSchema(schema, io));
  return {
    '~standard': { version: 1, vendor: 'ojas', validate, jsonSchema: { input: convert, output: convert } },
  };
}

export function inputSchema<Args>(schema: z.ZodType<Args>): StandardSchemaWithJSON<unknown, Args> {
  return forSdk<Args>(schema, 'input', (value) => {
    const parsed = schema.safeParse(value);
    if (parsed.success) return { value: parsed.data };
    // Parse options slow zod down, so only a failure pays for the wording.
    const { error = parsed.error } = schema.safeParse(value, { error: explain });
    return { issues: error.issues.slice(0, MAX_ISSUES) };
  });
}

/** A tool parses its own result, so the SDK need not check it again. */
export function outputSchema(schema: z.ZodType): StandardSchemaWithJSON {
  return forSdk(schema, 'output', (value) => ({ value }));
}
