import { expect, it } from 'vitest';
import { assistant, jsonl, onlyRun, outline, read, user } from './read.fixture.js';

it('sorts the rows of a table of messages into their conversations', async () => {
  const { runs, problems } = await read(
    jsonl({ ...user('Tide?'), session_id: 'a' }, { ...user('Wind?'), session_id: 7 }, assistant('West.'), {
      ...assistant('High.'),
      session_id: 'a',
    }),
  );
  expect(problems).toEqual([]);
  expect(runs.map((run) => [run.id, run.line, outline(run)])).toEqual([
    ['a', 1, ['user: Tide?', 'assistant: High.']],
    ['7', 2, ['user: Wind?', 'assistant: West.']],
  ]);
});

it('keeps one run where only later messages name a conversation', async () => {
  const run = await onlyRun(user('Tide?'), { ...assistant('High.'), conversation_id: 'a' });
  expect(outline(run)).toEqual(['user: Tide?', 'assistant: High.']);
});
