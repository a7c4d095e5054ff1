import { expect, it } from 'vitest';
import { isValidAnthropic, isValidOpenAi, toAnthropic } from './chat-requests.js';

const ask = { role: 'user', content: 'Go' };
const call = { role: 'assistant', tool_calls: [{ id: 'a', function: { name: 'look', arguments: '{}' } }] };
const result = { role: 'tool', tool_call_id: 'a', content: 'ok' };

it.each([
  [true, [ask, call, result]],
  [false, []],
  [false, [ask, call]],
  [false, [ask, result]],
  [false, [ask, call, ask]],
  [false, [ask, call, result, result]],
])('says %s of %j', (valid, messages) => {
  expect([isValidOpenAi(messages), isValidAnthropic(toAnthropic(messages))]).toEqual([valid, valid]);
});
