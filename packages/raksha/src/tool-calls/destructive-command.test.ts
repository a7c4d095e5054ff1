import { expect, test } from 'vitest';
import { Raksha } from '../raksha.js';

function actionOn(command: unknown, tool = 'bash'): string {
  return new Raksha().checkToolCall({ tool, arguments: { command, cwd: '/' } }).action;
}

test.each([
  ['rm -rf build /'],
  ['rm -rf /home/ann'],
  ['ls\nrm -rf ~'],
  [['rm', '-rf', '/']],
  ['DELETE FROM users;'],
])('asks before %j', (command) => expect(actionOn(command)).toBe('ask'));

test.each([
  'rm -rf build',
  'rm -rf /home/ann/app/dist',
  'rm -rf build && cd /',
  'rm -rf build\ncd /',
  'npm run confirm -- /',
  'DELETE FROM users WHERE id = 1;',
])('allows %j', (command) => expect(actionOn(command)).toBe('allow'));

test("reads a database's query as SQL, and a search's as words", () => {
  expect(actionOn('DROP TABLE users', 'mcp__postgres__query')).toBe('ask');
  expect(actionOn('DROP TABLE users', 'query_docs')).toBe('allow');
});
