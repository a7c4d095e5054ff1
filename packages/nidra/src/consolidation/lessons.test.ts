import { expect, it } from 'vitest';
import { setUp } from '../nidra.fixture.js';

it.each([
  ['npm test', ['ls'], 'No fix has been seen'],
  ['npm test', ['npm install', 'npm test'], 'The same call worked after bash({"command":"npm install"})'],
  ['python app.py', ['ls', 'python3 app.py'], 'from "python app.py" to "python3 app.py"'],
  ['git push', ['git status', 'git push -u origin main'], 'to "git push -u origin main"'],
])('after %j fails, learns from %j only what fixed it', async (failed, later, lesson) => {
  const { nidra } = setUp();
  for (const [step, command] of [failed, ...later].entries()) {
    const success = step > 0;
    const call = { action: 'bash', input: { command }, output: success ? 'ok' : 'exit 1', success };
    nidra.recordTrace({ ...call, id: `t${step}`, agentId: 'a', durationMs: 1, timestamp: '2025-01-01' });
  }
  const { memories } = await nidra.analyseUnprocessed();
  expect(memories.find(({ kind }) => kind === 'lesson')?.content).toContain(lesson);
});
