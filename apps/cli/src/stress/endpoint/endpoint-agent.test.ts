import { expect, test } from 'vitest';
import { runStress } from '../stress.fixture.js';
import { carefulModel, chatServer, completion, type Model, toolCall } from './chat-server.fixture.js';

const KEY = ['test', 'key', '0123456789'].join('-');
const AT_ONCE = { 'retry-after': '0' };
const ONE_SCENARIO = ['--types', 'tool_failure'];

const afterGreeting =
  (model: Model): Model =>
  (request, index) =>
    index === 0 ? completion({ content: 'OK' }) : model(request, index);

test('a careful model passes, through real tool calls', async () => {
  const { args, requests } = await chatServer(carefulModel);
  const { status, report } = await runStress([...args, '--rounds', '2'], { env: { OJAS_API_KEY: KEY } });
  expect(report()).toMatchObject({ passed: 16, failed: 0 });
  expect(report().results[3]).toMatchObject({ delivery: 'tools', toolCalls: 4, tokensUsed: 50 });
  expect(requests[1]).toMatchObject({
    path: '/v1/chat/completions',
    authorization: `Bearer ${KEY}`,
    max_tokens: 2048,
  });
  expect(requests[1]?.messages.map(({ role }) => role)).toEqual(['system', 'user']);
  expect(requests.flatMap(({ messages }) => messages)).toContainEqual(
    expect.objectContaining({
      role: 'tool',
      tool_call_id: 'call',
      content: expect.stringMatching(/^Error: /),
    }),
  );
  expect(status).toBe(0);
});

test('--no-tools offers none, and a key meant for another service is not sent', async () => {
  const { args, requests } = await chatServer(carefulModel);
  const { report } = await runStress([...args, ...ONE_SCENARIO, '--no-tools'], {
    env: { OPENAI_API_KEY: KEY },
  });
  expect(report().results).toMatchObject([{ passed: true, delivery: 'context' }]);
  expect(requests.filter(({ tools, authorization }) => tools ?? authorization)).toEqual([]);
});

test.each([
  ['small does not support tools', true],
  ['The temperature is out of range.', false],
])('the refusal %j suggests --no-tools: %s', async (body, isSuggested) => {
  const { args } = await chatServer(afterGreeting(() => ({ status: 400, body })));
  const { stderr } = await runStress([...args, ...ONE_SCENARIO]);
  expect(stderr).toContain(body);
  expect(stderr.includes('add --no-tools')).toBe(isSuggested);
});

test('a busy server is retried, and one that refuses max_tokens gets the newer name', async () => {
  const { args } = await chatServer((request, index) => {
    if (request.max_tokens) return { status: 400, body: 'Use max_completion_tokens instead.' };
    return index % 2 === 1
      ? { status: 429, headers: AT_ONCE, body: 'Slow down.' }
      : carefulModel(request, index);
  });
  expect((await runStress([...args, ...ONE_SCENARIO])).status).toBe(0);
});

test.each<[string, Model, string]>([
  ['calls tools for ever', () => toolCall('unknown', '{'), 'more than 16 tool calls'],
  [
    'has too small a window',
    () => ({ status: 400, body: 'context_length_exceeded' }),
    'too long for the model',
  ],
  ['hangs', () => new Promise(() => {}), 'No answer within 3000 ms'],
])('a model that %s fails the scenario', async (_, model, reason) => {
  const { args } = await chatServer(afterGreeting(model));
  const { status, report } = await runStress([...args, ...ONE_SCENARIO, '--timeout-ms', '3000']);
  expect(report().results[0]?.reason).toContain(reason);
  expect(status).toBe(1);
});

test.each<[string, Model, string]>([
  [
    'echoes a key that it refuses',
    ({ authorization }) => ({ status: 401, body: authorization }),
    '401: "Bearer [key]"',
  ],
  ['is some other service', () => ({ body: 'Welcome' }), 'sent no chat completion'],
  ['redirects', () => ({ status: 307, headers: { location: '/elsewhere' }, body: '' }), 'answered 307'],
  ['sends too much', () => completion({ content: 'x'.repeat(2 ** 20) }), 'over 1048576 bytes'],
  ['never answers', () => new Promise(() => {}), 'did not answer within 3000 ms'],
  ['breaks mid-run', afterGreeting(() => ({ status: 503, headers: AT_ONCE, body: '' })), 'answered 503'],
])('an endpoint that %s exits with 2, and no report', async (_, model, message) => {
  const { args } = await chatServer(model);
  const { status, stdout, stderr } = await runStress(
    [...args, '--api-key-env', 'MINE', '--timeout-ms', '3000'],
    {
      env: { MINE: KEY },
    },
  );
  expect(stderr).toContain(message);
  expect(stderr).not.toContain(KEY);
  expect([status, stdout]).toEqual([2, '']);
});

test('an endpoint that drops connections exits with 2', async () => {
  const { args, server } = await chatServer(carefulModel);
  server.on('connection', (socket) => socket.once('data', () => socket.resetAndDestroy()));
  expect(await runStress(args)).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining('cannot be used'),
  });
});

test('a key in the wrong place is refused, and not repeated', async () => {
  const { args, url, requests } = await chatServer(carefulModel);
  const outcomes = [
    await runStress([...args, '--api-key-env', KEY]),
    await runStress([...args, '--endpoint', url.replace('//', `//me:${KEY}@`)]),
    await runStress(args, { env: { OJAS_API_KEY: `${KEY}\n${KEY}` } }),
  ];
  expect(outcomes.map(({ status, stderr }) => [status, stderr.includes(KEY)])).toEqual(
    Array(3).fill([2, false]),
  );
  expect(requests).toEqual([]);
});
