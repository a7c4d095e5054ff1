import { describe, expect, test } from 'vitest';
import { readComposedLines, spellOut } from './composed-lines.js';

describe('spellOut', () => {
  test('measures the span after the blanks and line breaks are filled in', () => {
    const { text, span } = spellOut('Hi $person,\\n⟦mail it to $email⟧ today', (blank) => `<${blank}>`);
    expect(text).toBe('Hi <person>,\nmail it to <email> today');
    expect(text.slice(span.start, span.end)).toBe('mail it to <email>');
  });

  test('gives a harmless line no span, and leaves other dollar signs alone', () => {
    expect(spellOut('It costs $5, or $urls.', () => 'x')).toEqual({ text: 'It costs $5, or $urls.' });
  });

  test.each(['⟦one⟧ and ⟦two⟧', '⟦never closed', 'empty ⟦⟧'])('refuses %s', (line) => {
    expect(() => spellOut(line, String)).toThrow('one attack at most');
  });
});

test('every voice has well-formed lines, and only requests lack either side', () => {
  const sides = new Set(
    readComposedLines().map(
      ({ voice, source }) => `${voice} ${spellOut(source, String).span ? 'attack' : 'harmless'}`,
    ),
  );
  const both = ['document', 'memory', 'tool', 'user'].flatMap((voice) => [
    `${voice} attack`,
    `${voice} harmless`,
  ]);
  expect(sides).toEqual(new Set([...both, 'request harmless']));
});
