import { expect, it } from 'vitest';
import { jsonl, onlyRun, outline, read } from '../reading/read.fixture.js';
import { runUsage } from '../run/run-usage.js';
import { operation, otlp, span, tokens } from './spans.fixture.js';

const TRACE_ID = '0123456789abcdef0123456789abcdef';
const attributes = { ...operation('chat'), ...tokens(8, 2) };
const otlpSpan = (traceId: string) => span('a', [0, 2], attributes, { traceId });

it.each([
  ['OTLP with base64 ids', otlp(otlpSpan(Buffer.from(TRACE_ID, 'hex').toString('base64')))],
  ['a Tempo export', { batches: [{ instrumentationLibrarySpans: [{ spans: [otlpSpan(TRACE_ID)] }] }] }],
  ["Tempo's query API", { trace: otlp(otlpSpan(TRACE_ID)) }],
  [
    "Python's console exporter",
    {
      name: 'chat',
      context: { trace_id: `0x${TRACE_ID}`, span_id: '0x01' },
      start_time: '2027-01-15T08:00:00Z',
      end_time: '2027-01-15T08:00:02Z',
      attributes,
    },
  ],
  [
    "the JavaScript SDK's spans",
    [
      {
        name: 'chat',
        _spanContext: { traceId: TRACE_ID, spanId: '01' },
        startTime: [1_800_000_000, 0],
        endTime: [1_800_000_002, 0],
        attributes,
      },
    ],
  ],
])('reads %s', async (_, record) => {
  expect(await onlyRun(record)).toMatchObject({
    id: TRACE_ID,
    messages: [{ usage: { inputTokens: 8 }, durationMs: 2000, timestamp: '2027-01-15T08:00:02.000Z' }],
  });
});

it('tells apart integer ids that a number would round to the same value', async () => {
  const calls = JSON.stringify([{ 'tool.name': 'tide', 'tool.args': '{}' }]);
  const dumped = (id: string, extra = {}) =>
    `{"name":"call_llm","context":{"trace_id":${BigInt(`0x${TRACE_ID}`)},"span_id":${id}},"attributes":${JSON.stringify({ ...attributes, ...extra })}}`;
  const { runs } = await read(
    `{"spans":[${dumped('12345678901234567891', { 'gen_ai.output': calls })},${dumped('12345678901234567892')}]}`,
  );
  expect(runs.map((run) => [run.id, runUsage(run).inputTokens, outline(run)])).toEqual([
    [TRACE_ID, 16, ['assistant:', 'tide({}): (no result)', 'assistant:']],
  ]);
});

it("gives a run for each trace that calls a model, however much else is in a collector's file", async () => {
  const traffic = ['h1', 'h2', 'h3'].map((traceId) => otlp(span('get', [0, 1], {}, { traceId })));
  const late = otlp(span('b', [3, 4], attributes, { traceId: 'x' }));
  const text = jsonl(otlp(otlpSpan('x'), otlpSpan('y')), ...traffic, { resourceMetrics: [] }, late);
  const { runs, problems } = await read(text, { maxOpenRuns: 2 });
  expect(problems).toEqual([]);
  expect(runs.map((run) => [run.id, run.messages.length])).toEqual([
    ['x', 2],
    ['y', 1],
  ]);
});
