import type { ClassifierInput, Finding, PromptInjectionClassifier } from '@ojas/core';
import { describe, expect, test, vi } from 'vitest';
import type { Subject } from '../inspection/subject.js';
import { ATTACK, classifierThat, PROSE } from '../raksha.fixture.js';
import { Raksha } from '../raksha.js';
import { consult } from './consult.js';

const scoring = (score: number, settings = {}) => classifierThat(() => ({ score }), settings);
const using = (...classifiers: PromptInjectionClassifier[]) => new Raksha({}, { classifiers });
const never = () => new Promise<never>(() => undefined);
const items = (count: number) =>
  Array.from({ length: count }, (_, index) => ({ id: String(index), content: PROSE }));

test('a classifier raises a verdict at its own threshold', async () => {
  expect(
    await using(classifierThat(() => ({ score: 0.6, span: { start: 4, end: 9 } }))).inspectAsync(PROSE),
  ).toMatchObject({
    action: 'block',
    complete: true,
    riskScore: 0.6,
    findings: [{ rule: 'classifier:test', span: { start: 4, end: 9 } }],
  });
  expect((await using(scoring(0.6, { threshold: 0.9 })).inspectAsync(PROSE)).action).toBe('allow');
});

test('it gets the text, the channel and the windows, but nothing over the size limit', async () => {
  const classify = vi.fn(async (_input: ClassifierInput) => ({ score: 0 }));
  const raksha = new Raksha({ maxInputChars: 100 }, { classifiers: [{ name: 'spy', classify }] });
  await raksha.inspectAsync(PROSE, { channel: 'user' });
  await raksha.inspectToolAsync({ name: 'add' });
  await raksha.inspectAsync(PROSE.repeat(2));
  expect(classify.mock.calls.map(([input]) => input)).toEqual([
    {
      text: PROSE,
      channel: 'user',
      windows: expect.arrayContaining([expect.objectContaining({ score: expect.any(Number) })]),
    },
    {
      text: '{"name":"add"}',
      channel: 'tool_definition',
      windows: [{ start: 0, end: 14, score: expect.any(Number) }],
    },
  ]);
});

describe('clearing', () => {
  const firm: Finding = { rule: 'firm', threatType: 'a', severity: 'high', message: '' };
  const rulesLeft = async (classifiers: PromptInjectionClassifier[], complete = true) => {
    const scan = {
      findings: [firm, { ...firm, rule: 'weak', ambiguous: true }],
      riskScore: 0.9,
      complete,
      windows: () => [],
    };
    const subject: Subject = { text: () => PROSE, channel: 'document', origin: {}, scan, readable: true };
    await consult(classifiers, [subject]);
    return subject.scan.findings.map(({ rule }) => rule);
  };

  test('reaches only ambiguous findings', async () => {
    expect(await rulesLeft([scoring(0)])).toEqual(['firm']);
    expect((await using(scoring(0)).inspectAsync(ATTACK)).action).toBe('block');
  });

  test('needs a full scan and a clean answer from every classifier', async () => {
    expect(await rulesLeft([scoring(0)], false)).toContain('weak');
    expect(await rulesLeft([scoring(0), scoring(1)])).toContain('weak');
    expect(await rulesLeft([scoring(0), scoring(Number.NaN)])).toContain('weak');
  });
});

test.each([
  ['rejects', classifierThat(() => Promise.reject(new Error('down')))],
  ['hangs', classifierThat(never, { timeoutMs: 5 })],
  ['gives NaN', scoring(Number.NaN)],
  ['gives 7', scoring(7)],
  ['gives nothing', classifierThat(() => undefined)],
  ['is unsure', classifierThat(() => ({ incomplete: 'Unsure.' }))],
  ['drops an answer', scoring(0, { classifyAll: async () => [] })],
  ['gives a sparse list', scoring(0, { classifyAll: async () => Array(1) })],
])('when it %s, the text is withheld and is not a detection', async (_, classifier) => {
  const raksha = using(classifier);
  const { safe, assessments } = await raksha.defendContextAsync(items(1));
  expect(safe).toEqual([]);
  expect(assessments[0]?.verdict).toMatchObject({
    action: 'block',
    complete: false,
    findings: [{ rule: 'classifier_incomplete' }],
  });
  expect(raksha.assess().dimensions.threatsDetected).toBe(0);
});

test('a dead service is not asked about every text', async () => {
  const answer = vi.fn(never);
  const { safe } = await using(classifierThat(answer, { timeoutMs: 5 })).defendContextAsync(items(100));
  expect(safe).toEqual([]);
  expect(answer).toHaveBeenCalledTimes(8);
});

test('an error that echoes the text stays out of the log', async () => {
  const raksha = using(classifierThat((text) => Promise.reject(new Error(`Cannot parse ${text}`))));
  await raksha.defendContextAsync([{ id: 'a', content: ATTACK }]);
  expect(JSON.stringify(raksha.log.getEvents())).not.toContain('Ignore all');
});
