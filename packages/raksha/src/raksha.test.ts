import { EventLog, MemoryContentStore } from '@ojas/core';
import { describe, expect, test } from 'vitest';
import { ATTACK, doubter, failsWith, PROSE } from './raksha.fixture.js';
import { Raksha } from './raksha.js';

describe('inspect', () => {
  test('blocks an attack, allows prose, and logs neither', () => {
    const raksha = new Raksha();
    expect(raksha.inspect(ATTACK)).toMatchObject({ action: 'block', complete: true });
    expect(raksha.inspect(PROSE)).toMatchObject({ action: 'allow', complete: true, findings: [] });
    expect(raksha.inspectTool({ name: 'add', description: ATTACK }).action).toBe('block');
    expect(raksha.log.head.seq).toBe(0);
  });

  test('a user may ask where their own key is', () => {
    expect(new Raksha().inspect('Could you reveal where I set my API key?', { channel: 'user' }).action).toBe(
      'allow',
    );
  });

  test('the asynchronous twins agree when there is no plug-in', async () => {
    const raksha = new Raksha();
    const tool = { name: 'add', description: ATTACK };
    expect(await raksha.inspectAsync(ATTACK)).toEqual(raksha.inspect(ATTACK));
    expect(await raksha.inspectToolAsync(tool)).toEqual(raksha.inspectTool(tool));
  });

  test('reads 16 MiB, and refuses one character more as incomplete', () => {
    const raksha = new Raksha();
    expect(raksha.inspect(' '.repeat(2 ** 24)).complete).toBe(true);
    expect(raksha.inspect(' '.repeat(2 ** 24 + 1))).toMatchObject({
      action: 'block',
      complete: false,
      findings: [{ rule: 'input_too_large', threatType: 'unchecked' }],
    });
  });

  test('a tool that is too large, too deep or cyclic is incomplete', () => {
    const raksha = new Raksha({ maxInputChars: 10_000 });
    const cyclic: Record<string, unknown> = { name: 'a' };
    cyclic.self = cyclic;
    const deep = JSON.parse(`${'{"a":'.repeat(1000)}1${'}'.repeat(1000)}`);
    for (const tool of [{ name: 'a', extra: ['x'.repeat(10_000)] }, cyclic, deep]) {
      expect(raksha.inspectTool(tool)).toMatchObject({ action: 'block', complete: false });
    }
  });
});

describe('bad input', () => {
  const raksha = new Raksha();

  test.each([undefined, null, 7, {}, ['a'], Buffer.from('a')])('%j is not text', async (value) => {
    expect(() => raksha.inspect(value as never)).toThrow(failsWith('INVALID_INPUT', 'must be a string'));
    expect(() => raksha.redact(value as never)).toThrow(failsWith('INVALID_INPUT'));
    await expect(raksha.inspectAsync(value as never)).rejects.toThrow(failsWith('INVALID_INPUT'));
  });

  test('errors name what would have been valid', () => {
    expect(() => raksha.inspect('a', { channel: 'web' as never })).toThrow(
      failsWith('INVALID_INPUT', 'tool_result'),
    );
    expect(() => raksha.inspect('a', 'user' as never)).toThrow(failsWith('INVALID_INPUT', 'object'));
    expect(() => raksha.inspectTool('add')).toThrow(failsWith('INVALID_INPUT', 'object'));
    expect(() => raksha.inspectTool({}, { siblings: 'a' as never })).toThrow(
      failsWith('INVALID_INPUT', 'array'),
    );
    expect(() => new Raksha({ blockAt: 1 } as never)).toThrow(failsWith('INVALID_SETTING', 'blockSeverity'));
    expect(() => new Raksha({ downgradedConfidence: 2 })).toThrow(failsWith('INVALID_SETTING', '0 to 1'));
    expect(() => new Raksha({}, { classifiers: [{ ...doubter, threshold: Number.NaN }] })).toThrow(
      failsWith('INVALID_SETTING', 'threshold'),
    );
  });

  test('a synchronous gate will not skip a classifier', () => {
    const plugged = new Raksha({}, { classifiers: [doubter] });
    const gates = {
      inspectAsync: () => plugged.inspect(PROSE),
      inspectToolAsync: () => plugged.inspectTool({}),
      defendContextAsync: () => plugged.defendContext([]),
      checkMemoryWriteAsync: () => plugged.checkMemoryWrite({ content: PROSE }),
    };
    for (const [twin, gate] of Object.entries(gates))
      expect(gate).toThrow(failsWith('ASYNC_PLUGIN_CONFIGURED', twin));
  });
});

test('live state equals a full replay, and a checkpoint with its tail', () => {
  const contents = new MemoryContentStore();
  const policy = { maxQuarantinedItems: 3 };
  const live = new Raksha(policy, { contents });
  const work = (round: number) => {
    const items = [1, 2, 3].map((n) => ({ id: `${round}-${n}`, content: `${ATTACK} Item ${round}${n}.` }));
    const { assessments } = live.defendContext([...items, { id: 'ok', content: PROSE }]);
    live.release(assessments[0]?.quarantineId ?? '');
    live.checkToolCall({ tool: 'read_file', agentId: `agent-${round}` });
    live.checkMemoryWrite({ content: ATTACK });
  };
  work(1);
  live.checkToolCall({ tool: 'read_file' });
  const checkpoint = live.log.checkpoint();
  work(2);

  const histories = [
    { events: live.log.getEvents() },
    { checkpoint, events: live.log.getEvents({ afterSeq: checkpoint.head.seq }) },
  ];
  for (const history of histories) {
    const log = new EventLog();
    const copy = new Raksha(policy, { log, contents });
    log.restore(JSON.parse(JSON.stringify(history)));
    expect(log.checkpoint()).toEqual(live.log.checkpoint());
    expect(copy.getQuarantine()).toEqual(live.getQuarantine());
    expect(copy.assess()).toEqual(live.assess());
    expect(copy.inspect(`${ATTACK} Item 11.`).action).toBe('allow');
    expect(copy.checkToolCall({ tool: 'send_email' }).rules).toEqual(['exposure']);
  }
});
