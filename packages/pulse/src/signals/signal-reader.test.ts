import { type AgentTrace, moduleContext, parseTrace } from '@ojas/core';
import { expect, it } from 'vitest';
import { ok, prompt, reply } from '../pulse.fixture.js';
import { SignalReader } from './signal-reader.js';

function lastSignals(...traces: AgentTrace[]) {
  const [reader, context] = [new SignalReader(10), moduleContext()];
  return traces.map((trace) => reader.read(parseTrace(trace, context))).at(-1);
}

it.each([
  ['empty', ok('search', {}, [])],
  ['empty', ok('search', {}, 'No results found.')],
  ['empty', ok('bash', {}, '<output>\n</output>')],
  ['pending', ok('status', {}, { status: 'queued' })],
  ['complains', prompt("That's not what I asked for.")],
  ['gives_up', reply('I couldn’t open the archive.')],
  ['asks_user', reply('Could you provide the account number?')],
  ['finds_nothing', reply('There are no invoices for March.')],
  ['promises', reply('Next, I will look at the calendar.')],
  ['claims_success', reply('The invoice has been sent.')],
])('reads the cue %s', (cue, trace) => {
  expect(lastSignals(trace)?.cues).toContain(cue);
});

it.each([
  ok('search', {}, '[1]'),
  ok('search', {}, '東京'),
  reply('It costs 40 euros. Let me know if you want it.'),
])('reads no cue into %j', (trace) => {
  expect(lastSignals(trace)?.cues).toBeUndefined();
});

it('counts the figures that no prompt or result of the same run has shown', () => {
  const seen = [prompt('Pay invoice A17.'), ok('invoice', 'A17', 'total:\n250')];
  expect(lastSignals(...seen, ok('pay', { invoice: 'a17', amount: 250 }, 'ok'))?.ungrounded).toBeUndefined();
  expect(lastSignals(...seen, ok('pay', { invoice: 'B99', amount: 205 }, 'ok'))?.ungrounded).toBe(2);
  expect(
    lastSignals(...seen, prompt('Hello', { runId: 'other' }), reply('It is 250.', { runId: 'other' }))
      ?.ungrounded,
  ).toBe(1);
});

it('calls nothing ungrounded when it has seen no prompt', () => {
  expect(lastSignals(ok('pay', { amount: 205 }, 'ok'))?.ungrounded).toBeUndefined();
});

it('measures how much of the request was left untouched', () => {
  const start = [prompt('Book the hotel and the train.'), ok('book_hotel', {}, 'ok')];
  expect(lastSignals(...start, reply('Done.'))?.untouched).toBe(0.2);
  expect(lastSignals(...start, ok('book_train', {}, 'ok'), reply('Done.'))?.untouched).toBeUndefined();
});

it('reads a megabyte of anything', () => {
  for (const unit of ['a', ' ', '1', '1:', 'req-', 'no ', '{"a":', '<a']) {
    const text = unit.repeat(2 ** 20 / unit.length);
    expect(lastSignals(prompt(text), { ...ok('f', text, text), success: false }, reply(text))?.chars).toBe(
      text.length,
    );
  }
});
