import { createRequire } from 'node:module';
import { OjasError, parseInput, type TokenEstimator } from '@ojas/core';
import * as z from 'zod';

const encodingSchema = z.enum(['o200k_base', 'o200k_harmony', 'cl100k_base', 'p50k_base', 'r50k_base']);
export type TiktokenEncoding = z.infer<typeof encodingSchema>;

interface Tokenizer {
  countTokens(text: string, options: { disallowedSpecial: Set<string> }): number;
}

/** `<|endoftext|>` in a document is only text, but the tokeniser throws on it unless told so. */
const AS_PLAIN_TEXT = { disallowedSpecial: new Set<string>() };

function load(encoding: TiktokenEncoding): Tokenizer {
  try {
    return createRequire(import.meta.url)(`gpt-tokenizer/encoding/${encoding}`) as Tokenizer;
  } catch (cause) {
    const message =
      'Exact token counts need the optional package gpt-tokenizer. Run "npm install gpt-tokenizer".';
    throw new OjasError('MISSING_DEPENDENCY', message, { cause });
  }
}

/** Exact counts for OpenAI's encodings. It loads the optional peer `gpt-tokenizer` when it is called. */
export function createTiktokenEstimator(encoding: TiktokenEncoding = 'o200k_base'): TokenEstimator {
  const tokenizer = load(parseInput('The encoding', encodingSchema, encoding));
  return (text) => tokenizer.countTokens(text, AS_PLAIN_TEXT);
}
