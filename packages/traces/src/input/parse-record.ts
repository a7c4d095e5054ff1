import { errorMessage } from '@ojas/core';

export type Piece =
  /** A top-level value, or an element of a top-level array. */
  | { type: 'value'; value: unknown; line: number }
  /** A top-level array opens or closes. */
  | { type: 'boundary' }
  | { type: 'problem'; message: string; line?: number };

/** An id too long for a number. Inside a string the quote would be escaped, so this meets only keys. */
const LONG_ID = /(id":\s{0,8})(\d{16,})(?=\s{0,200}[,}])/gi;

/** V8 quotes the text around a syntax error, which may be private or hold terminal escapes. */
function syntaxCause(error: unknown): string {
  return errorMessage(error)
    .replace(/(?:, (?:\.\.\.)?"| \(line ).*/s, '')
    .replace(/^".*/s, 'Unexpected word')
    .replace(/\p{Cc}/gu, '?');
}

/** Long numeric ids become strings: rounded, two of them could become one. */
export function parseRecord(text: string, line: number): Piece {
  try {
    return { type: 'value', value: JSON.parse(text.replace(LONG_ID, '$1"$2"')), line };
  } catch (error) {
    return { type: 'problem', message: `The record is not valid JSON: ${syntaxCause(error)}.`, line };
  }
}
