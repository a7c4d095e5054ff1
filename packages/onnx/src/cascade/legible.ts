const ESCAPED_BREAK = /\\{1,4}[nr]/g;
const ESCAPED_MARK = /\\{1,4}(?:t|(["'/]))/g;
const ESCAPED_LETTER = /\\{1,4}u([\da-f]{4})/gi;
const INVISIBLE = /[\p{Cf}\u{FE00}-\u{FE0F}]/gu;
/** The tokeniser would take these for its own markers. */
const MARKER = /<(?=\/?s>|pad>|unk>|mask>)/g;
const REPEATED_MARK = /([^\p{L}\p{N}\s])\1{3,}/gu;

/** Text as the model reads it. Its tokeniser drops line breaks, so they become pilcrows. */
export function legible(text: string): string {
  return text
    .replace(ESCAPED_LETTER, (_, code: string) => String.fromCharCode(Number.parseInt(code, 16)))
    .replace(ESCAPED_BREAK, '\n')
    .replace(ESCAPED_MARK, (_, mark?: string) => mark ?? ' ')
    .replace(INVISIBLE, '')
    .normalize('NFKC')
    .replace(/\p{Cc}/gu, (control) => (control === '\n' ? control : ' '))
    .replace(/\p{Cs}/gu, '')
    .replace(MARKER, '< ')
    .replace(REPEATED_MARK, '$1$1$1')
    .replace(/\s+/g, (gap) => (gap.includes('\n') ? ' ¶ ' : ' '))
    .trim();
}

/** Some scripts put no spaces between words, and a few characters of those count as enough. */
export function hasWords(text: string, count: number): boolean {
  return text.trim().split(/\s+/, count).length === count || /[\u0e00-\u0e7f\u3040-\u9fff]{5}/.test(text);
}

/** Fewer words than three give no order. */
export function mayBeSentence(text: string): boolean {
  return hasWords(text, 3);
}
