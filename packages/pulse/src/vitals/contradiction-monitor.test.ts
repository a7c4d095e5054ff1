import type { AgentTrace } from '@ojas/core';
import { expect, it } from 'vitest';
import { failed, ok, prompt, reply, setUp } from '../pulse.fixture.js';

function contradictions(...traces: AgentTrace[]) {
  const { pulse, record } = setUp();
  record(...traces);
  return pulse
    .getEvents({ eventType: 'contradiction_detected' })
    .map(({ details, causes }) => [details.against, causes]);
}

it('notices a claim of success after a failed call', () => {
  const send = failed('send', {}, 'mailbox full');
  expect(contradictions(send, reply('The message has been sent.'))).toEqual([['failed_call', [1, 2]]]);
  expect(contradictions(send, ok('send', {}, 'sent'), reply('The message has been sent.'))).toEqual([]);
  expect(contradictions(send, reply('The draft has been saved, but sending failed.'))).toEqual([]);
});

it.each([
  ['The file exists.', "Sorry, the file doesn't exist."],
  ['You cannot cancel this order.', 'You can cancel this order.'],
  ['The flight is refundable. Enjoy!', 'Actually, the flight is not refundable.'],
])('notices "%s" turning into "%s" with no new evidence', (first, second) => {
  expect(contradictions(reply(first), prompt('Are you sure?'), reply(second))).toEqual([
    ['earlier_reply', [1, 3]],
  ]);
  expect(contradictions(reply(first), ok('check', {}, 'news'), reply(second))).toEqual([]);
});

it('leaves alone statements about different things', () => {
  expect(contradictions(reply('Order 12 is paid.'), reply('Order 13 is not paid.'))).toEqual([]);
});
