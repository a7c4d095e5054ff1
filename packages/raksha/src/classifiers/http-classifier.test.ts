import type { ServerResponse } from 'node:http';
import { inspect } from 'node:util';
import { expect, test } from 'vitest';
import { failsWith, PROSE } from '../raksha.fixture.js';
import { Raksha } from '../raksha.js';
import { HttpPromptInjectionClassifier } from './http-classifier.js';
import { loopback } from './loopback.fixture.js';

const apiKey = 'open-sesame';

test('posts the text with the key, and blocks on a high score', async () => {
  const { url, requests } = await loopback(() => ({ score: 0.9 }));
  const classifier = new HttpPromptInjectionClassifier({ url: `${url}/score`, apiKey });
  const verdict = await new Raksha({}, { classifiers: [classifier] }).inspectAsync(PROSE, {
    channel: 'user',
  });
  expect(verdict).toMatchObject({ action: 'block', complete: true, findings: [{ rule: 'classifier:http' }] });
  expect(requests).toMatchObject([
    {
      path: '/score',
      headers: { authorization: `Bearer ${apiKey}` },
      body: { text: PROSE, channel: 'user' },
    },
  ]);
  expect(inspect(classifier) + JSON.stringify(classifier)).not.toContain(apiKey);
});

test.each<[string, (response: ServerResponse) => unknown]>([
  ['HTTP 401', (response) => response.writeHead(401).end(`Bad key ${apiKey}`)],
  ['HTTP 307', (response) => response.writeHead(307, { location: '/elsewhere' }).end()],
  ['not JSON', (response) => response.end(`<html>${apiKey}`)],
  ['no score', () => ({ score: '0' })],
  ['over 1024 bytes', () => ({ score: 0, padding: 'x'.repeat(2000) })],
  ['could not be reached', (response) => response.destroy()],
])('"%s" is incomplete, in one request, and shows no key', async (message, answer) => {
  const { url, requests } = await loopback((_, response) => answer(response));
  const classifiers = [new HttpPromptInjectionClassifier({ url, apiKey, maxReplyBytes: 1024 })];
  const verdict = await new Raksha({}, { classifiers }).inspectAsync(PROSE);
  expect(verdict).toMatchObject({
    complete: false,
    findings: [{ message: expect.stringContaining(message) }],
  });
  expect(JSON.stringify(verdict)).not.toContain(apiKey);
  expect(requests).toHaveLength(1);
});

test('gives up on a reply that never ends', async () => {
  const { url } = await loopback((_, response) => void response.write('{'));
  const classifying = new HttpPromptInjectionClassifier({ url, timeoutMs: 50 }).classify({
    text: PROSE,
    channel: 'user',
    windows: [],
  });
  await expect(classifying).rejects.toThrow(failsWith('CLASSIFIER_FAILED', 'within 50 ms'));
});

test.each([
  { url: 'nowhere' },
  { url: 'file:///a' },
  { url: `https://ann:${apiKey}@a.example` },
  { url: 'https://a.example', apiKey: `${apiKey}\nb` },
])('refuses bad settings without repeating them: %#', (policy) => {
  expect(() => new HttpPromptInjectionClassifier(policy)).toThrow(
    failsWith('INVALID_SETTING', new RegExp(`^(?![^]*${apiKey})`)),
  );
});
