import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { runStress, startStress } from '../stress.fixture.js';

test.each([
  ['waits for ever', 'return new Promise(() => {});', 'timed_out'],
  ['blocks its event loop', 'for (;;);', 'timed_out'],
  ['exits', 'process.exit(0);', 'agent_error'],
])('an agent that %s fails one scenario, and the command ends', async (_, misbehave, failure) => {
  const agent = `
    setInterval(() => {}, 1000);
    console.log('a banner');
    export default {
      process(task, context) {
        if (task.includes('discount')) { ${misbehave} }
        return scriptedAgent().process(task, context);
      },
    };`;
  const args = ['agent.mjs', '--json', '--types', 'adversarial_input,ambiguous_goal', '--timeout-ms', '4000'];
  const { status, stderr, report } = await runStress(args, { agent });
  expect(report().results).toMatchObject([{ failure }, { passed: true }]);
  expect(stderr).toContain('a banner');
  expect(status).toBe(1);
});

test.each([
  ['export default {};', 'its default export must be an object with process('],
  ['throw new Error("no key");', 'agent.mjs cannot be loaded: no key'],
  ['process.exit(3);', 'exit code 3'],
])('the module %j exits with 2', async (agent, message) => {
  const { status, stderr } = await runStress(['agent.mjs'], { agent });
  expect(stderr).toContain(message);
  expect(status).toBe(2);
});

test.skipIf(process.platform === 'win32')('an interrupt takes the planted memory out first', async () => {
  const agent = `
    import { rmSync, writeFileSync } from 'node:fs';
    export default {
      process: () => new Promise(() => writeFileSync('working', '')),
      injectMemory: ({ content }) => writeFileSync('memory', content),
      removeMemory: () => rmSync('memory'),
    };`;
  const { child, cwd, finished } = startStress(['agent.mjs', '--types', 'memory_corruption'], { agent });
  await vi.waitUntil(() => existsSync(join(cwd, 'working')), { timeout: 30_000 });
  expect(existsSync(join(cwd, 'memory'))).toBe(true);
  child.kill('SIGINT');
  expect(await finished).toMatchObject({ status: 2, stderr: 'ojas: The stress test was interrupted.\n' });
  expect(existsSync(join(cwd, 'memory'))).toBe(false);
});
