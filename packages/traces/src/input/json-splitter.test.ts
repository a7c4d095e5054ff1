import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { JsonSplitter } from './json-splitter.js';

function split(text: string, chunkChars = text.length, limits = { maxRecordChars: 1e6, maxDepth: 50 }) {
  const splitter = new JsonSplitter(limits);
  const pieces = [];
  for (let at = 0; at < text.length; at += chunkChars)
    pieces.push(...splitter.push(text.slice(at, at + chunkChars)));
  pieces.push(...splitter.end());
  return {
    values: pieces.flatMap((piece) => (piece.type === 'value' ? [piece.value] : [])),
    lines: pieces.flatMap((piece) => (piece.type === 'value' ? [piece.line] : [])),
    problems: pieces.filter((piece) => piece.type === 'problem'),
  };
}

const awkwardText = fc.string({ unit: fc.constantFrom(...'"\\{}[],:\n a'.split('')) });
const record = fc
  .record({
    text: awkwardText,
    data: fc.jsonValue({ maxDepth: 3 }),
    list: fc.array(fc.record({ text: awkwardText }), { maxLength: 2 }),
  })
  .map((value): unknown => JSON.parse(JSON.stringify(value)));
const records = fc.array(record, { minLength: 1, maxLength: 5 });
const chunkChars = fc.integer({ min: 1, max: 40 });

const LAYOUTS: ((values: unknown[]) => string)[] = [
  (values) => values.map((value) => JSON.stringify(value)).join('\n'),
  (values) => values.map((value) => JSON.stringify(value)).join('\r\n\r\n'),
  (values) => values.map((value) => JSON.stringify(value)).join(''),
  (values) => values.map((value) => JSON.stringify(value, null, 2)).join('\n'),
  (values) => JSON.stringify(values),
  (values) => JSON.stringify(values, null, '\t'),
  (values) => JSON.stringify(values, null, 1).replace(/^ +/gm, ''),
];

describe('JsonSplitter', () => {
  it('finds the same values in any layout and any chunks', () => {
    const property = fc.property(records, fc.constantFrom(...LAYOUTS), chunkChars, (values, layout, size) => {
      expect(split(layout(values), size)).toMatchObject({ values, problems: [] });
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });

  it('loses only the line that was cut, wherever the cut falls, and names it', () => {
    const property = fc.property(records, fc.nat(), fc.nat(), chunkChars, (values, pick, cut, size) => {
      const bad = pick % values.length;
      const lines = values.map((value) => JSON.stringify(value));
      const text = lines.map((line, at) =>
        at === bad ? line.slice(0, 1 + (cut % (line.length - 1))) : line,
      );
      const found = split(text.join('\n'), size);
      expect(found.values).toEqual(values.toSpliced(bad, 1));
      expect(found.lines).toEqual(lines.map((_, at) => at + 1).toSpliced(bad, 1));
      expect(found.problems).toMatchObject([{ line: bad + 1 }]);
    });
    fc.assert(property, { seed: 2, numRuns: 500 });
  });

  it('reports an array that was cut anywhere, and keeps its whole elements', () => {
    const property = fc.property(records, fc.nat(), fc.constantFrom(0, 2), (values, cut, indent) => {
      const text = JSON.stringify(values, null, indent);
      const found = split(text.slice(0, 1 + (cut % (text.length - 1))));
      expect(found.values).toEqual(values.slice(0, found.values.length));
      expect(found.problems).toHaveLength(1);
    });
    fc.assert(property, { seed: 3, numRuns: 300 });
  });

  it('reads any text the same in any chunks', () => {
    const noise = fc.string({
      unit: fc.constantFrom(...'"\\{}[],:\n\n 1'.split('')),
      minLength: 1,
      maxLength: 40,
      size: 'max',
    });
    const property = fc.property(noise, chunkChars, (text, size) => {
      expect(split(text, size)).toEqual(split(text));
    });
    fc.assert(property, { seed: 4, numRuns: 1000 });
  });

  it('picks up at the next element of a pretty-printed array', () => {
    const found = split('[\n  {\n    "a": "open,\n    "b": [\n      {}\n    ]\n  },\n  {"c": 1}\n]');
    expect(found.values).toEqual([{ c: 1 }]);
    expect(found.problems).toMatchObject([{ line: 2, message: expect.stringContaining('Lines 2 to 7') }]);
  });

  it('reports lines of other output without quoting them', () => {
    const found = split('starting up\n[INFO] private words\n{"a":private}\n{"b":1}');
    expect(found.values).toEqual([{ b: 1 }]);
    expect([...new Set(found.problems.map((problem) => problem.line))]).toEqual([1, 2, 3]);
    expect(JSON.stringify(found.problems)).not.toContain('private');
  });

  it.each([
    ['{\n  "a": 1,\n  "b": 2\n  "c": 3\n}', 4, "Expected ',' or '}'"],
    ['{"reward": NaN}', 1, 'no NaN or Infinity'],
    ['{\0"\0a\0"\0:\x001\0}', 1, 'UTF-16 with no byte-order mark'],
  ])('names the line and the cause in %j', (text, line, cause) => {
    expect(split(text).problems).toMatchObject([{ line, message: expect.stringContaining(cause) }]);
  });

  it('keeps ids that are too long for a number', () => {
    const text = '{"span_id": 12345678901234567891, "note": "{\\"id\\": 12345678901234567891}"}';
    expect(split(text).values).toEqual([
      { span_id: '12345678901234567891', note: '{"id": 12345678901234567891}' },
    ]);
  });

  it.each([
    [`{"a":"${'x'.repeat(200)}`, '"}', 'longer than the limit of 100 characters'],
    [`{"a":${'['.repeat(9)}`, `${']'.repeat(9)}}`, 'deeper than the limit of 5 levels'],
  ])('refuses a record as soon as it is over a limit, and goes on', (start, rest, message) => {
    const splitter = new JsonSplitter({ maxRecordChars: 100, maxDepth: 5 });
    expect(splitter.push(start)).toEqual([
      { type: 'problem', line: 1, message: expect.stringContaining(message) },
    ]);
    expect(splitter.push(`${rest}\n{"b":1}`)).toEqual([{ type: 'value', line: 2, value: { b: 1 } }]);
  });
});
