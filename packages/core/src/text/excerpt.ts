const TOKEN_CHAR = /[\w+/=.-]/;
const LONGEST_SECRET = 256;

/**
 * The start of a text, in at most `maxChars`, with an ellipsis if it was cut. A cut never splits a
 * surrogate pair or a key-like token: half a key would slip past redaction.
 */
export function excerpt(text: string, maxChars: number): string {
  if (text.length <= maxChars) return text;
  let end = Math.max(0, maxChars - 1);
  const floor = Math.max(0, end - LONGEST_SECRET);
  while (end > floor && TOKEN_CHAR.test(text.charAt(end)) && TOKEN_CHAR.test(text.charAt(end - 1))) end--;
  const last = text.charCodeAt(end - 1);
  if (last >= 0xd800 && last <= 0xdbff) end--;
  // A slice keeps its whole parent string alive in V8; joining makes a flat copy.
  return [text.slice(0, end), '…'].join('');
}

/** More than the context that any secret needs in order to be recognised. */
const REDACTION_LOOKAHEAD = 1024;

/** An excerpt that is redacted before it is cut, as a password may show only by what follows it. */
export function redactedExcerpt(text: string, maxChars: number, redact: (text: string) => string): string {
  if (text.length <= maxChars) return redact(text);
  return excerpt(redact(excerpt(text, maxChars + REDACTION_LOOKAHEAD)), maxChars);
}
