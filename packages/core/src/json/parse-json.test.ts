import { expect, it } from 'vitest';
import { parseJson, unfenced } from './parse-json.js';

it('tells JSON that is null from text that is not JSON', () => {
  expect(['null', '', '{'].map(parseJson)).toEqual([null, undefined, undefined]);
});

it('reads JSON in a fence, and none amid prose', () => {
  const fenced = '```json\n{"a":1}\n```\n';
  expect(parseJson(unfenced(fenced))).toEqual({ a: 1 });
  expect(parseJson(unfenced(`It said: ${fenced}`))).toBeUndefined();
});
