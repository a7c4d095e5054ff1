import type { EntailmentModel, HallucinationInput } from '@ojas/core';
import { expect, it, vi } from 'vitest';
import { EntailmentDetector } from './entailment-detector.js';

const SCORES: Record<string, [number, number]> = {
  Sound: [0.98, 0.001],
  Wrong: [0.001, 0.99],
  Vague: [0.001, 0.01],
  Unread: [0, 0],
};
const context = 'The bridge opened in 1931.';

function setUp() {
  const judge = vi.fn<EntailmentModel['judge']>(async (pairs) =>
    pairs.map(({ hypothesis }) => {
      const [entailment, contradiction] = SCORES[/\w+/.exec(hypothesis)![0]]!;
      return { entailment, contradiction };
    }),
  );
  const detector = new EntailmentDetector({}, { entailment: { judge } });
  return { judge, detect: (input: HallucinationInput) => detector.detect(input) };
}

it('ranks a contradiction above a claim without support, and that above a sound one', async () => {
  const { claims, risk } = await setUp().detect({
    answer: 'Sound claim. Vague claim. Wrong claim.',
    context,
  });
  expect(claims.map(({ status }) => status)).toEqual(['supported', 'unsupported', 'contradicted']);
  const risks = claims.map((claim) => claim.risk);
  expect(risks).toEqual(risks.toSorted((a, b) => a - b));
  expect([risks[0]! < 0.3, risk > 0.7]).toEqual([true, true]);
});

it('reads only the statements, each against the sentences that bear on it', async () => {
  const { judge, detect } = setUp();
  const filler = Array.from({ length: 50 }, (_, day) => `Rain fell on day ${day}.`).join(' ');
  const passages = [`${filler} The bridge is in Harlow.`, `${filler} Ada Voss designed it.`];
  await detect({
    answer: 'Sure! Sound: Voss designed the Harlow bridge.',
    context: passages,
    statements: [{ start: 6, end: 45 }],
  });
  expect(judge.mock.calls[0]?.[0]).toEqual([
    {
      premise: expect.stringMatching(/^.{0,30}The bridge is in Harlow\. Ada Voss designed it\.$/),
      hypothesis: 'Sound: Voss designed the Harlow bridge.',
    },
  ]);
});

it('does not call a sentence unsupported that the model could not read', async () => {
  const { claims } = await setUp().detect({ answer: 'Unread claim. Sound claim.', context });
  expect(claims).toMatchObject([{ text: 'Sound claim.', status: 'supported' }]);
});

it.each<HallucinationInput>([
  { answer: 'Wrong claim.' },
  { answer: 'Wrong claim.', context: [context, '{"open": false}'] },
  { answer: 'Unread claim.', context },
  { answer: '', context },
])('has no opinion on %j', async (input) => {
  expect(await setUp().detect(input)).toMatchObject({ confidence: 0, claims: [] });
});
