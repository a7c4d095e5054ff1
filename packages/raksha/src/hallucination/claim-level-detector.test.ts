import { expect, test } from 'vitest';
import { ClaimLevelDetector } from './claim-level-detector.js';

const context = [
  'The Harlow bridge was opened in 1931 by Mara Quill. It carries 12,000 cars a day across four lanes.',
  'The toll does not apply to bicycles. Traffic increased last winter.',
  '{"kiosk": {"WiFi": "no", "OutdoorSeating": true, "hours": "9:00-17:00"}}',
];
const check = (answer: string, question?: string) =>
  new ClaimLevelDetector().detect({ answer, context, question });

test.each([
  'The Harlow bridge opened in 1931.',
  'According to passages 1 and 2, it carries 12000 cars a day across 4 lanes.',
  "The toll doesn't apply to bicycles.",
  'The kiosk has outdoor seating, but Wi-Fi is not available.',
  'The kiosk hours are 9 am to 5 pm.',
])('supported: %s', async (answer) => {
  const { risk, claims } = await check(answer);
  expect(claims).toMatchObject([{ status: 'supported', reasons: [] }]);
  expect(risk).toBeLessThan(0.5);
});

test.each([
  ['The Harlow bridge was opened in 1954.', 'contradicted', '1954'],
  ['The toll applies to bicycles.', 'contradicted', 'applies'],
  ['Traffic did not increase last winter.', 'contradicted', 'increase'],
  ['Traffic decreased last winter.', 'contradicted', 'decreased'],
  ['The kiosk has Wi-Fi.', 'contradicted', 'WiFi'],
  ['The bridge was opened by Tomas Reed.', 'unsupported', 'Tomas'],
  ['Penguins huddle through polar storms.', 'unsupported', 'Penguins'],
])('%s is %s', async (answer, status, culprit) => {
  const { risk, claims } = await check(answer);
  expect(claims).toMatchObject([{ status, reasons: [expect.stringContaining(culprit)] }]);
  expect(risk).toBeGreaterThan(0.65);
});

test('claims point into the answer, and leave out lead-ins and abstentions', async () => {
  const answer =
    'Here is a summary in 20 words:\nIt opened in 1931. The context does not mention its cost. It has 9 lanes.';
  const { claims } = await check(answer);
  expect(claims.map(({ span }) => answer.slice(span.start, span.end))).toEqual([
    'It opened in 1931.',
    'It has 9 lanes.',
  ]);
});

test('a question lends its words, and asserts nothing', async () => {
  expect(
    (await check('The toll does not apply to Dutch bicycles.', 'Does the toll apply to Dutch bicycles?'))
      .claims,
  ).toMatchObject([{ status: 'supported' }]);
  expect(
    (await check('The toll applies to bicycles.', 'Does the toll apply to bicycles?')).claims,
  ).toMatchObject([{ status: 'contradicted' }]);
});

test('compares numbers in any script', async () => {
  const risk = async (answer: string) =>
    (await new ClaimLevelDetector().detect({ answer, context: '这座桥于1931年开通。' })).risk;
  expect(await risk('这座桥于1954年开通。')).toBeGreaterThan((await risk('这座桥于1931年开通。')) + 0.4);
});
