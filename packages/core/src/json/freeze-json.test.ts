import fc from 'fast-check';
import { expect, it } from 'vitest';
import { canonicalJson } from './canonical-json.js';
import { freezeJson } from './freeze-json.js';
import { toText } from './to-text.js';

function hostile() {
  const value = {
    nan: Number.NaN,
    big: 10n,
    skipped: () => 1,
    when: new Date(0),
    error: new Error('no'),
    bytes: new Uint8Array(3),
    self: {},
    get trap() {
      throw new Error('trap');
    },
  };
  value.self = value;
  return value;
}

const TAMED = {
  nan: null,
  big: '10',
  when: '1970-01-01T00:00:00.000Z',
  error: 'no',
  bytes: '[3 bytes]',
  self: '[circular]',
  trap: '[unreadable]',
};

it('copies cycles, NaN and throwing getters without throwing', () => {
  expect(freezeJson(hostile(), 1000)).toEqual({ value: TAMED, truncated: false });
  expect(JSON.parse(toText(hostile()))).toEqual(TAMED);
  const { proxy, revoke } = Proxy.revocable({}, {});
  revoke();
  expect(toText(proxy)).toBe('[unreadable]');
});

it('leaves ordinary JSON as it is, in canonical order', () => {
  fc.assert(
    fc.property(fc.jsonValue({ maxDepth: 6 }), (value) => {
      expect(JSON.stringify(freezeJson(value, 1e6).value)).toBe(canonicalJson(value));
    }),
    { seed: 1 },
  );
});

it('keeps a "__proto__" key as data', () => {
  const json = '{"__proto__":{"admin":true}}';
  const { value } = freezeJson(JSON.parse(json), 1000);
  expect(JSON.stringify(value)).toBe(json);
  expect((value as { admin?: boolean }).admin).toBeUndefined();
});

it('gives up quickly on a value that expands exponentially', () => {
  let value: unknown = 'leaf';
  for (let level = 0; level < 30; level++) value = [value, value, value];
  expect(freezeJson(value, 16_384)).toEqual({ value: '[too large]', truncated: true });
});

it('cuts long lists and deep nesting, and says so', () => {
  const list = freezeJson(Array.from({ length: 1e5 }, Number), 1000);
  expect(list.truncated).toBe(true);
  expect((list.value as unknown[]).length).toBeLessThan(200);
  expect(freezeJson(JSON.parse(`${'['.repeat(100)}${']'.repeat(100)}`), 1000).truncated).toBe(true);
});

it('shows strings, nothing and errors as a model would read them', () => {
  expect(['text', undefined, null, new Error('no'), { a: 1 }].map(toText)).toEqual([
    'text',
    '',
    '',
    'no',
    '{"a":1}',
  ]);
});

it('shows what a Map or a Set holds', () => {
  const value = { empty: {}, ids: new Set([1]), names: new Map([['a', 2]]) };
  const json = '{"empty":{},"ids":[1],"names":[["a",2]]}';
  expect([toText(value), JSON.stringify(freezeJson(value, 1000).value)]).toEqual([json, json]);
});
