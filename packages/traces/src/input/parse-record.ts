import { errorMessage } from '@ojas/core';

export type Piece =
  /** A top-level value, or an element of a top-level array. */
  | { type: 'value'; value: unknown; line: number }
  /** A top-level array opens or closes. */
  | { type: 'boundary' }
  | { type: 'problem'; message: string; line?: number };

/** An id too long for a number. Inside a string the quote would be escaped, so this meets only keys. */
const LONG_ID = /(id":\s{0,8})(\d{16,})(?=\s{0,200}[,}])/gi;

function syntaxCause(message: string, text: string): string {
  if (text.startsWith('{\0')) return 'it seems to be UTF-16 with no byte-order mark; save it as UTF-8';
  if (/^Unexpected token '[NI]'/.test(message) && /NaN|Infinity/.test(text)) {
    return 'JSON has no NaN or Infinity; write null instead';
  }
  // V8 quotes the text around the error, which may be private or hold terminal escapes.
  return message
    .replace(/(?:, (?:\.\.\.)?"|(?: in JSON)? at position ).*/s, '')
    .replace(/^".*/s, 'Unexpected word')
    .replace(/\p{Cc}/gu, '?');
}

/** How many lines into a pretty-printed record the error lies, where V8 says. */
function linesBefore(message: string, text: string): number {
  const position = Number(/ JSON at position (\d+)/.exec(message)?.[1] ?? 0);
  return text.slice(0, position).split('\n').length - 1;
}

/** Long numeric ids become strings: rounded, two of them could become one. */
export function parseRecord(source: string, line: number): Piece {
  const text = source.replace(LONG_ID, '$1"$2"');
  try {
    return { type: 'value', value: JSON.parse(text), line };
  } catch (error) {
    const message = errorMessage(error);
    return {
      type: 'problem',
      message: `The record is not valid JSON: ${syntaxCause(message, text)}.`,
      line: line + linesBefore(message, text),
    };
  }
}
