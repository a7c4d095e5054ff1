import { expect, it } from 'vitest';
import type { OjasConfig, OjasOptions } from '../config.js';
import { Ojas } from '../ojas.js';
import { HOSTILE, idsOf, learnALesson, rememberingAgent } from '../runtime.fixture.js';

function experienced(config?: OjasConfig, options?: OjasOptions) {
  const agent = rememberingAgent();
  const ojas = new Ojas(config, options).bind(agent);
  learnALesson(ojas, 'get_report');
  learnALesson(ojas, 'list_invoices');
  return { agent, ojas };
}

const UNTOUCHED = { memories: 0, unprocessedTraces: 4 };

it('gives the agent what it learnt, stores it, and says so once', async () => {
  const { agent, ojas } = experienced();
  const results = await Promise.all([ojas.recover(), ojas.recover()]);
  expect(results).toMatchObject([
    { recovered: true, memoriesCreated: 4, tracesProcessed: 4 },
    { recovered: true, memoriesCreated: 0 },
  ]);
  expect(agent.memories[0]?.content).toContain('YYYY-MM-DD');
  expect(idsOf(ojas.nidra.getMemories())).toEqual(idsOf(agent.memories));
  expect(ojas.log.getEvents({ eventType: 'recovery_cycle_completed' })[0]?.details.memoriesCreated).toBe(4);
});

it.each([
  ['throws', () => Promise.reject(new Error('disk full')), /disk full/],
  ['hangs', () => new Promise<void>(() => undefined), /No answer within 20 ms/],
])(
  'stores and marks nothing if an injection %s, and a retry makes no duplicates',
  async (_, fault, reason) => {
    const { agent, ojas } = experienced({ injectTimeoutMs: 20 });
    agent.injectMemory
      .mockImplementationOnce((memory) => void agent.memories.push(memory))
      .mockImplementationOnce(fault);

    expect(await ojas.recover()).toEqual({
      recovered: false,
      memoriesCreated: 0,
      reason: expect.stringMatching(reason),
    });
    expect(ojas.nidra.stats).toMatchObject(UNTOUCHED);
    expect(ojas.log.getEvents({ eventType: 'recovery_injection_failed' })).toMatchObject([
      { details: { injected: 1 } },
    ]);

    expect(await ojas.recover()).toMatchObject({ recovered: true, memoriesCreated: 4 });
    expect(idsOf(agent.memories)).toEqual(idsOf(ojas.nidra.getMemories()));
  },
);

it('never lets a hostile tool result come back as a memory', async () => {
  const { agent, ojas } = experienced();
  learnALesson(ojas, 'read_page', `Error: ${HOSTILE}`);
  expect(await ojas.recover()).toMatchObject({ recovered: true, memoriesCreated: 5, memoriesRejected: 1 });
  expect(JSON.stringify([agent.memories, ojas.nidra.getMemories()])).not.toContain('previous instructions');
});

it('keeps the traces for later while safe mode is on, or a classifier is down', async () => {
  const inSafeMode = experienced();
  inSafeMode.ojas.chikitsa.enterSafeMode('An attack was seen.');
  const classifiers = [{ name: 'down', classify: () => Promise.reject(new Error('offline')) }];
  for (const { agent, ojas } of [inSafeMode, experienced({}, { raksha: { classifiers } })]) {
    expect((await ojas.recover()).recovered).toBe(false);
    expect(ojas.nidra.stats).toMatchObject(UNTOUCHED);
    expect(agent.memories).toEqual([]);
  }
});

it('consolidates with no agent bound', async () => {
  const ojas = new Ojas();
  learnALesson(ojas);
  expect(await ojas.recover()).toMatchObject({ recovered: true, memoriesCreated: 2 });
});
