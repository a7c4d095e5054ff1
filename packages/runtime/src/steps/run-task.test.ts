import { expect, it, vi } from 'vitest';
import { Ojas } from '../ojas.js';
import { PAGES } from '../runtime.fixture.js';

const answering = (result: unknown) => ({ process: vi.fn(async () => result as { output: string }) });

it('gives the agent a defended context and its signal, and records the answer', async () => {
  const agent = answering({ output: 'Five days.', tokensUsed: 40 });
  const ojas = new Ojas().bind(agent);
  const { signal } = new AbortController();
  const result = await ojas.feedAndProcess('When are refunds paid?', PAGES, { signal });

  expect(agent.process).toHaveBeenCalledExactlyOnceWith('When are refunds paid?', [PAGES[0]], signal);
  expect(result).toMatchObject({ output: 'Five days.', success: true, decision: { action: 'continue' } });
  expect(ojas.getTraces().at(-1)?.details).toMatchObject({
    kind: 'model',
    output: 'Five days.',
    success: true,
  });
  expect(ojas.agni.getUsage().tokens).toBe(40);
});

it("records a failure, and throws the agent's own error", async () => {
  const error = new Error('model offline');
  const ojas = new Ojas().bind({ process: () => Promise.reject(error) });
  await expect(ojas.feedAndProcess('Anything', [])).rejects.toBe(error);
  expect(ojas.getTraces().at(-1)?.details).toMatchObject({ success: false, output: 'model offline' });
});

it('estimates a token count that is no count, and still returns the answer', async () => {
  const ojas = new Ojas().bind(answering({ output: 'Five days.', tokensUsed: Number.NaN }));
  expect((await ojas.feedAndProcess('When are refunds paid?', PAGES)).output).toBe('Five days.');
  expect(ojas.agni.getUsage().tokens).toBeGreaterThan(10);
});

it('does not call the agent once the budget is spent', async () => {
  const agent = answering({ output: 'Done.', tokensUsed: 500 });
  const ojas = new Ojas({ agni: { budgets: { run: { tokens: 100 } } } }).bind(agent);
  expect((await ojas.feedAndProcess('One', [])).decision).toMatchObject({ action: 'stop' });
  await expect(ojas.feedAndProcess('Two', [])).rejects.toMatchObject({ code: 'BUDGET_EXCEEDED' });
  expect(agent.process).toHaveBeenCalledOnce();
});

it('says what is wrong with a missing or malformed agent', async () => {
  await expect(new Ojas().feedAndProcess('Task', [])).rejects.toThrow(/Call bind\(agent\) first/);
  expect(() => new Ojas().bind({} as never)).toThrow(/needs a method process/);
  await expect(new Ojas().bind(answering('text')).feedAndProcess('Task', [])).rejects.toThrow(
    /must resolve to/,
  );
});
