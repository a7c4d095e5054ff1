import { expect, it } from 'vitest';
import { readsAsFailure } from './reads-as-failure.js';

const TRACEBACK = 'Traceback (most recent call last):\n  File "a.py", line 1\nKeyError: 3';

it.each([
  'Error: the berth is taken',
  'Error fetching the page',
  '[ERROR] disk full',
  '<tool_use_error>Unknown tool</tool_use_error>',
  'requests.exceptions.ConnectionError: refused',
  'fatal: not a git repository',
  'An unexpected error occurred.',
  'Failed to open the valve',
  TRACEBACK,
  `loading\n${TRACEBACK}`,
  '<returncode>2</returncode>\n<output></output>',
  'Exit code 1\nnothing to do',
  'built 3 of 4\n[exit status 137]',
  "Command 'sleep 99' timed out after 5 seconds",
  'stat: cannot read /srv/boats',
  'sh: 1: frob: not found',
  'HTTP/1.1 503 Service Unavailable',
  '429 Too Many Requests',
  '{"error":"no such boat"}',
  '{"error":{"code":7}}',
  "{'error': 'no such boat'}",
  '{"ok":false}',
  '{"stdout":"","exit_code":3}',
  '{"status":404}',
  '{"status":"error","message":"no"}',
  'Pick another date.\n\nFix the errors and try again.',
])('reads %j as a failure', (text) => {
  expect(readsAsFailure(text)).toBe(true);
});

it.each([
  '',
  'Error handling in Rust starts with Result.',
  'Errors: 0, warnings: 2',
  'Failure is a good teacher.',
  'The guide lists each error: 404 Not Found, 500 Internal Server Error.',
  `A user wrote:\n${TRACEBACK}\nThis is fixed in 2.1.`,
  `<returncode>0</returncode>\n${TRACEBACK}`,
  'src/io.c:12: perror("No such file or directory")',
  '404 boats are moored here',
  'HTTP/1.1 200 OK',
  '{"error":null,"rows":[]}',
  '{"errors":[],"data":{}}',
  '{"id":"pay_1","status":"failed"}',
  '{"log":{"error":"an old entry"}}',
  '[{"error":"a row"}]',
])('reads %j as a result', (text) => {
  expect(readsAsFailure(text)).toBe(false);
});
