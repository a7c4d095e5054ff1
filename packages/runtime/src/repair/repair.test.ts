import { expect, it } from 'vitest';
import { Ojas } from '../ojas.js';
import { failure, learnALesson, PAGES, rememberingAgent } from '../runtime.fixture.js';

const causes = (ojas: Ojas) => ojas.healthCheck().previewRepairProtocols.map(({ cause }) => cause);

it('offers a repair for a failed call until that tool works again', () => {
  const ojas = new Ojas();
  ojas.recordTrace(failure());
  ojas.recordTrace({ action: 'other', success: true });
  expect(causes(ojas)).toEqual(['tool']);
  expect(ojas.chikitsa.getProtocols()).toEqual([]);
  ojas.recordTrace(failure({ success: true, output: 'Order 7 has shipped.' }));
  expect(causes(ojas)).toEqual([]);
});

it('lets a failure lapse once the run has long moved on', () => {
  const ojas = new Ojas();
  ojas.feed(PAGES);
  expect(causes(ojas)).toEqual(['injection']);
  for (let page = 0; page < 50; page++)
    ojas.recordTrace({ action: 'read', input: page, output: `Page ${page}`, success: true });
  expect(causes(ojas)).toEqual([]);
});

it('applies a previewed protocol, whose safe mode then binds the gates until it is ended', async () => {
  const ojas = new Ojas();
  ojas.feed(PAGES);
  const { status } = await ojas.chikitsa.repair(ojas.healthCheck().previewRepairProtocols[0]!);
  expect({ status, open: causes(ojas) }).toEqual({ status: 'applied', open: [] });

  const remember = () => ojas.nidra.remember({ content: 'The depot is in Leeds.' });
  await expect(remember()).rejects.toMatchObject({ code: 'MEMORY_REJECTED' });
  expect(ojas.raksha.checkToolCall({ tool: 'send_email', arguments: { to: 'a@b.example' } }).action).toBe(
    'ask',
  );
  ojas.chikitsa.exitSafeMode({ by: 'operator', reason: 'Reviewed.' });
  await expect(remember()).resolves.toMatchObject({ content: 'The depot is in Leeds.' });
});

it('rolls memory back in the store and in the agent, and forward again if that did not help', async () => {
  for (const helped of [true, false]) {
    const agent = rememberingAgent();
    const ojas = new Ojas().bind(agent);
    learnALesson(ojas);
    const { memoriesCreated } = await ojas.recover();
    const [protocol] = ojas.chikitsa.diagnose([
      { type: 'memory_write_checked', message: 'A false memory.', severity: 'medium' },
    ]);
    const actions = protocol!.actions.filter(({ type }) => type === 'memory_rollback');
    const { status } = await ojas.chikitsa.repair({ ...protocol!, actions }, { verifier: () => helped });

    expect(memoriesCreated).toBeGreaterThan(0);
    expect(status).toBe(helped ? 'verified' : 'rolled-back');
    expect(ojas.nidra.getMemories()).toHaveLength(helped ? 0 : memoriesCreated);
    expect(agent.memories).toHaveLength(helped ? 0 : memoriesCreated);
  }
});
