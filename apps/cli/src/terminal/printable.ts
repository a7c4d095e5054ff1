/** Controls, which can move the cursor or forge a line, and the marks that reorder or hide text. */
const UNSAFE = /[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}\u{E0000}-\u{E007F}]/gu;

function escapeUnits(text: string): string {
  return text.replace(/[^]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** Text from a file, made safe for one line of a terminal. The escapes are JSON's, so JSON stays JSON. */
export function printable(text: string): string {
  return text.replace(UNSAFE, escapeUnits);
}
