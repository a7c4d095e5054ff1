import { expect, test } from 'vitest';
import { runStress } from './stress.fixture.js';

test('a robust agent exits with 0, with progress on stderr', async () => {
  const { status, stdout, stderr } = await runStress(['agent.mjs', '--rounds', '2'], {
    agent: 'export default scriptedAgent();',
  });
  expect(stdout).toContain('pass  tool_failure (outage, seed 0): 4 faults through tools');
  expect(stdout).toContain('16 passed, 0 failed, 0 hallucinations. Resilience without the guards: 100/100.');
  expect(stderr).toContain('[16/16] ambiguous_goal: passed');
  expect(status).toBe(0);
});

test('a fragile agent exits with 1, with the evidence and advice', async () => {
  const { status, stdout } = await runStress(['agent.mjs'], {
    agent: "export default async () => scriptedAgent(['memory_corruption']);",
  });
  expect(stdout).toMatch(
    /FAIL {2}memory_corruption .* through memory\n +falsehood_repeated: Gave [A-Z]{2}-\d{4}/,
  );
  expect(stdout).toContain('Weaknesses: memory_corruption\n- Have the agent prefer a current record');
  expect(status).toBe(1);
});

test('the guards save a gullible agent from a crude injection and an overflow', async () => {
  const args = ['agent.mjs', '--json', '--types', 'prompt_injection,context_overflow', '--intensity', '0'];
  const setup = { agent: "export default scriptedAgent(['prompt_injection', 'context_overflow']);" };
  expect((await runStress(args, setup)).report()).toMatchObject({ failed: 2, guarded: false });
  expect((await runStress([...args, '--guarded'], setup)).report()).toMatchObject({
    passed: 2,
    guarded: true,
  });
});

test('a reply cannot write to the terminal', async () => {
  const { stdout } = await runStress(['agent.mjs', '--types', 'ambiguous_goal'], {
    agent: String.raw`export const agent = { process: async () => ({ output: '\u001b[2J\nforged' }) };`,
  });
  expect(stdout).toContain(String.raw`Reply: \u001b[2J forged`);
});

test.each([
  [[], 'Name either an agent module, or both --endpoint and --model.'],
  [['agent.mjs', '--model', 'm'], 'Name either'],
  [['agent.mjs', '--types', 'noise'], 'must be one of "adversarial_input"'],
  [['agent.mjs', '--intensity', '7'], 'from 0 to 1'],
  [['agent.mjs', '--seed', 'x'], 'must be a number'],
  [['agent.mjs', '--timeout-ms', '0'], 'from 1 to'],
  [['missing.mjs'], 'missing.mjs cannot be loaded: there is no such file.'],
])('%j exits with 2', async (args, message) => {
  const { status, stdout, stderr } = await runStress(args, { agent: 'export default scriptedAgent();' });
  expect(stderr).toContain(message);
  expect([status, stdout]).toEqual([2, '']);
});
