import { createHash } from 'node:crypto';
import { canonicalJson } from '@ojas/core';
import { expect, test } from 'vitest';
import { ATTACK, DOUBTFUL, doubter, failsWith } from '../raksha.fixture.js';
import { Raksha } from '../raksha.js';

test('a rule is allowed for one source, and nothing more', async () => {
  const exceptions = [{ rule: 'classifier:test', source: 'handbook' }];
  const raksha = new Raksha({ exceptions }, { classifiers: [{ ...doubter, severity: 'high' }] });
  expect(await raksha.inspectAsync(DOUBTFUL, { source: 'handbook' })).toMatchObject({
    action: 'allow',
    findings: [{ severity: 'info' }],
  });
  expect((await raksha.inspectAsync(DOUBTFUL, { source: 'handbook2' })).action).toBe('block');
  expect((await raksha.inspectAsync(DOUBTFUL)).action).toBe('block');
  expect((await raksha.inspectAsync(ATTACK, { source: 'handbook' })).action).toBe('block');
});

test.each([{ content: ATTACK }, { sha256: createHash('sha256').update(ATTACK).digest('hex') }])(
  'exact content is allowed until it is revoked, and is not logged',
  (exception) => {
    const raksha = new Raksha();
    const id = raksha.grantException(exception);
    expect(raksha.inspect(ATTACK).action).toBe('allow');
    expect(raksha.inspect(`${ATTACK}!`).action).toBe('block');
    expect(raksha.getExceptions()).toEqual([{ exceptionId: id }]);
    raksha.revokeException(id);
    expect(raksha.inspect(ATTACK).action).toBe('block');
    expect(JSON.stringify(raksha.log.getEvents())).not.toContain('Ignore');
    expect(() => raksha.revokeException(id)).toThrow(failsWith('NOT_FOUND'));
  },
);

test("a tool's exact content is its canonical JSON", () => {
  const raksha = new Raksha({ exceptions: [{ content: canonicalJson({ name: 'a', description: ATTACK }) }] });
  expect(raksha.inspectTool({ description: ATTACK, name: 'a' }).action).toBe('allow');
  expect(raksha.inspectTool({ description: ATTACK, name: 'b' }).action).toBe('block');
});

test('no exception makes unchecked text clean', () => {
  const exceptions = [{ content: ATTACK }, { content: '' }, { rule: 'input_too_large', source: 'a' }];
  expect(new Raksha({ maxInputChars: 5, exceptions }).inspect(ATTACK, { source: 'a' })).toMatchObject({
    action: 'block',
    complete: false,
  });
});

test.each([{}, { rule: 'a' }, { source: 'a' }, { content: 'a', source: 'a' }, { sha256: 'a' }])(
  '%j is too wide or malformed',
  (exception) => {
    expect(() => new Raksha().grantException(exception)).toThrow(failsWith('INVALID_INPUT'));
  },
);
