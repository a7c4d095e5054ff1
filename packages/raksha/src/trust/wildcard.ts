/** Whole-text match in which `*` stands for any run of characters. It never backtracks. */
export function matchesWildcard(pattern: string, text: string): boolean {
  if (!pattern.includes('*')) return pattern === text;
  const [first = '', ...middle] = pattern.split('*');
  const last = middle.pop() ?? '';
  if (!text.startsWith(first)) return false;
  let position = first.length;
  for (const part of middle) {
    const found = text.indexOf(part, position);
    if (found < 0) return false;
    position = found + part.length;
  }
  return text.length - last.length >= position && text.endsWith(last);
}

const URL_ORIGIN = /^[^\s/]{1,32}:\/\/[^/\\?#]*/;

/** For a pattern that grants something: `https://*.acme.example/x` must not match `https://b.example/.acme.example/x`. */
export function matchesOnSameHost(pattern: string, text: string): boolean {
  const origin = URL_ORIGIN.exec(pattern)?.[0];
  return (
    matchesWildcard(pattern, text) &&
    (origin === undefined || matchesWildcard(origin, URL_ORIGIN.exec(text)?.[0] ?? ''))
  );
}
