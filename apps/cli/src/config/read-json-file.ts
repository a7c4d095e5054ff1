import { readFileSync } from 'node:fs';
import { encodingOf, errorMessage, OjasError } from '@ojas/core';
import { type ParseError, parse, printParseErrorCode } from 'jsonc-parser';

function readText(path: string): string {
  try {
    const bytes = readFileSync(path);
    return new TextDecoder(encodingOf(bytes)).decode(bytes);
  } catch (cause) {
    throw new OjasError('INVALID_INPUT', `${path} cannot be read: ${errorMessage(cause)}`, { cause });
  }
}

/** JSON as people type it: comments and trailing commas are fine. */
export function readJsonFile(path: string): unknown {
  const text = readText(path);
  const errors: ParseError[] = [];
  const value: unknown = parse(text, errors, { allowTrailingComma: true });
  const [first] = errors;
  if (!first) return value;

  const line = text.slice(0, first.offset).split(/\r\n?|\n/).length;
  const cause = printParseErrorCode(first.error)
    .replace(/\B[A-Z]/g, ' $&')
    .toLowerCase();
  throw new OjasError('INVALID_INPUT', `${path}:${line}: This is not valid JSON (${cause}).`);
}
