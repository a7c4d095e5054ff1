import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { count, filler, numberedLines } from '../aahar.fixture.js';
import { readRange } from '../originals/read-range.js';
import { cutMarker, type OriginalRange } from './cut.js';
import { cutByStructure, cutText } from './cut-text.js';

const rules = {
  count,
  marker: cutMarker({ tool: 'fetch_rest', ref: 'r1' }),
  queryWeights: new Map<string, number>(),
};
const cut = (text: string, budget: number) => cutByStructure(text, budget, rules)?.content ?? '';

function rangeIn(text: string): OriginalRange {
  const [, unit, from, to, path] = /\[ojas:cut (\w+) (\d+)-(\d+) of \d+(?: at (\S+))?;/.exec(text) ?? [];
  return { unit: unit as OriginalRange['unit'], from: Number(from), to: Number(to), path };
}

describe('cutting by structure', () => {
  it('keeps whole lines, and its marker names exactly the rest', () => {
    const log = numberedLines(1000);
    const short = cut(log, 200);
    expect(short).toMatch(
      /\n\[ojas:cut lines \d+-\d+ of 1000; the source is intact, get them with fetch_rest ref=r1\]\n/,
    );
    expect(short.replace(/\[ojas:cut.*/, readRange(log, rangeIn(short)))).toBe(log);
  });

  it('keeps the first of each fault in a log, with what follows it', () => {
    const fault = (port: number) => `ERROR port ${port} refused\n  at connect (net.js)`;
    const short = cut(
      [numberedLines(300), fault(1), numberedLines(300), fault(2), numberedLines(300)].join('\n'),
      300,
    );
    expect(short).toContain(fault(1));
    expect(short).not.toContain(fault(2));
  });

  it('keeps an outline of code', () => {
    const code = ['parse', 'check', 'emit']
      .map((name) => `def ${name}(x):\n${numberedLines(100, '    #')}`)
      .join('\n');
    expect(cut(code, 500).match(/^def \w+/gm)).toEqual(['def parse', 'def check', 'def emit']);
  });

  it('leaves valid JSON with whole records, small fields and exact large numbers', () => {
    const rows = Array.from({ length: 500 }, (_, id) => ({ id, name: `row, "${id}"]` }));
    const json = `{"rows": ${JSON.stringify(rows, null, 2)}, "next": 12345678901234567890}`;
    const short = cut(json, 300);
    const kept = JSON.parse(short).rows.slice(0, -1);
    expect(short).toContain('"next":12345678901234567890');
    expect(kept.length).toBeGreaterThan(5);
    expect([...kept, ...JSON.parse(readRange(json, rangeIn(short)))]).toEqual(rows);
  });

  it('cuts a long string inside JSON on its lines', () => {
    const json = JSON.stringify({ code: 1, 'std/out': numberedLines(500) });
    const { code, 'std/out': output } = JSON.parse(cut(json, 300));
    expect(code).toBe(1);
    expect(output.replace(/\[ojas:cut.*/, readRange(json, rangeIn(output)))).toBe(numberedLines(500));
  });

  it.each([
    ['alone', (line: string) => line],
    ['among short lines', (line: string) => `<output>\n${line}\n</output>`],
  ])('falls back to characters for one long line %s', (_, wrap) => {
    const text = wrap('😀 ab'.repeat(5000));
    const short = cut(text, 200);
    expect(count(short)).toBeGreaterThan(150);
    expect(short.replace(/\n\[ojas:cut.*/, readRange(text, rangeIn(short)))).toBe(text);
  });

  it('stays in budget and valid for any JSON', () => {
    const json = fc
      .array(fc.jsonValue({ maxDepth: 4 }), { minLength: 5, maxLength: 40 })
      .map((value) => JSON.stringify(value));
    const property = fc.property(json, fc.integer({ min: 40, max: 300 }), (text, budget) => {
      const short = cut(text, budget);
      expect(count(short)).toBeLessThanOrEqual(budget);
      expect(JSON.parse(short)).toBeInstanceOf(Array);
    });
    fc.assert(property, { seed: 1 });
  });
});

describe('cutting prose', () => {
  const asking = { ...rules, queryWeights: new Map([['moon', 1]]) };

  it('keeps the opening and the best sentence, word for word', () => {
    expect(cutText(`Tides are long waves. ${filler(9)} They follow the moon.`, 20, asking)?.content).toBe(
      'Tides are long waves. … They follow the moon.',
    );
  });

  it('clips a sentence that cannot fit to the words around the match', () => {
    const short = cutText(`${'and so on '.repeat(50)}the moon rose ${'and so on '.repeat(50)}`, 15, asking);
    expect(short?.content).toMatch(/^… .* the moon rose .* …$/);
  });

  it('gives up rather than return a scrap', () => {
    expect(cutText('x'.repeat(400), 20, asking)).toBeUndefined();
  });
});
