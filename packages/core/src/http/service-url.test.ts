import { expect, it } from 'vitest';
import { serviceUrl } from './service-url.js';

it.each(['/v1', '/v1/', '/v1/chat', '/v1/chat/'])(
  'adds the route once to %s, and keeps the query',
  (path) => {
    expect(serviceUrl(`https://llm.example${path}?v=2`, '/chat')?.href).toBe(
      'https://llm.example/v1/chat?v=2',
    );
  },
);

it('leaves the path alone when there is no route', () => {
  expect(serviceUrl('http://llm.example/classify/')?.pathname).toBe('/classify/');
});

it.each(['llm.example', 'ftp://llm.example', 'https://me@llm.example', 'https://:word@llm.example'])(
  'refuses %s',
  (base) => {
    expect(serviceUrl(base)).toBeUndefined();
  },
);
