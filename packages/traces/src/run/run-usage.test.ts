import { defaultTokenEstimator as tokens } from '@ojas/core';
import { expect, it } from 'vitest';
import { fromOpenAiMessages } from '../formats/openai-chat.js';
import { assistant, user } from '../reading/read.fixture.js';
import { runUsage } from './run-usage.js';

it('estimates each turn from the conversation before it', () => {
  const [first, reply, second, last] = [
    'Name a river.',
    'The Loire.',
    'And a longer one?',
    'The Danube.',
  ] as const;
  expect(
    runUsage(fromOpenAiMessages([user(first), assistant(reply), user(second), assistant(last)])),
  ).toMatchObject({
    inputTokens: 2 * tokens(first) + tokens(reply) + tokens(second),
    outputTokens: tokens(reply) + tokens(last),
    estimated: true,
  });
});

it('adds no estimate to a run that reports some usage', () => {
  const reported = { ...assistant('Yes'), usage: { prompt_tokens: 9, completion_tokens: 2 } };
  expect(runUsage(fromOpenAiMessages([user('Hi'), assistant('Hello'), reported]))).toMatchObject({
    inputTokens: 9,
    outputTokens: 2,
    estimated: false,
  });
});
