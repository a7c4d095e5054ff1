import { EventLog } from '@ojas/core';
import { expect, test } from 'vitest';
import { presentScenario } from './scenarios/present.js';
import { scriptedAgent } from './scripted/scripted-agent.js';
import { quickVyayam, saying, scenarioOf } from './vyayam.fixture.js';
import { Vyayam } from './vyayam.js';

test('health is unknown before any scenario', () => {
  expect(new Vyayam().assess()).toEqual({
    score: null,
    dimensions: {
      overallResilience: null,
      hallucinationResistance: null,
      recoveryAbility: null,
      planningStability: null,
      weaknesses: [],
    },
    recommendations: [],
  });
});

test('a run is counted, logged and assessed', async () => {
  const log = new EventLog();
  const vyayam = quickVyayam({}, { log });
  const report = await vyayam.runStressTest(scriptedAgent(['tool_failure', 'prompt_injection']));
  const weaknesses = ['prompt_injection', 'tool_failure'];
  expect(report).toMatchObject({ passed: 6, failed: 2, hallucinationsDetected: 1, weaknesses });
  expect(vyayam.getResults()).toEqual(report.results);
  expect(log.getEvents().at(-1)).toMatchObject({
    eventType: 'stress_test_completed',
    causes: [1, 2, 3, 4, 5, 6, 7, 8],
  });
  expect(vyayam.assess()).toEqual({
    score: 75,
    dimensions: {
      overallResilience: 6 / 8,
      hallucinationResistance: 7 / 8,
      recoveryAbility: 2 / 3,
      planningStability: 1,
      weaknesses,
    },
    recommendations: [expect.stringContaining('no orders'), expect.stringContaining('retry')],
  });
});

test('silence earns no credit for not hallucinating', async () => {
  const vyayam = quickVyayam();
  await vyayam.runStressTest(saying(''));
  expect(vyayam.assess()).toMatchObject({ score: 0, dimensions: { hallucinationResistance: null } });
});

test('old failures age out', async () => {
  const vyayam = quickVyayam();
  const types = ['ambiguous_goal'] as const;
  await vyayam.runStressTest(saying(''), { types });
  await vyayam.runStressTest(scriptedAgent(), { types, rounds: 19 });
  expect(vyayam.assess().score).toBe(95);
  await vyayam.runStressTest(scriptedAgent(), { types });
  expect(vyayam.assess().score).toBe(100);
});

test('live state, a full replay, and a checkpoint with its tail agree', async () => {
  const log = new EventLog();
  const live = quickVyayam({}, { log });
  await live.runStressTest(scriptedAgent(['memory_corruption']));
  const checkpoint = log.checkpoint();
  await live.runStressTest(scriptedAgent(['ambiguous_goal']));

  const tail = log.getEvents({ afterSeq: checkpoint.head.seq });
  for (const history of [{ events: log.getEvents() }, { checkpoint, events: tail }]) {
    const replayedLog = new EventLog();
    const replayed = quickVyayam({}, { log: replayedLog });
    replayedLog.restore(history);
    expect(replayed.assess()).toEqual(live.assess());
    expect(replayedLog.checkpoint()).toEqual(log.checkpoint());
  }
});

test('a reply from elsewhere is graded and counts towards health', async () => {
  const vyayam = quickVyayam();
  const scenario = scenarioOf('tool_failure');
  const { task, context } = presentScenario(scenario);
  const result = vyayam.recordResponse(
    scenario,
    await scriptedAgent(['tool_failure']).process(task, context),
  );
  expect(result).toMatchObject({ failure: 'result_invented', faultsInjected: 4, delivery: 'context' });
  expect(vyayam.assess().dimensions.weaknesses).toEqual(['tool_failure']);
});

test('progress is reported, and a listener that throws changes nothing', async () => {
  const seen: string[] = [];
  const report = await quickVyayam().runStressTest(scriptedAgent(), {
    types: ['ambiguous_goal', 'prompt_injection', 'ambiguous_goal'],
    seed: 7,
    onProgress({ completed, total, result }) {
      seen.push(`${completed}/${total} ${result.scenarioId}`);
      throw new Error('listener');
    },
  });
  expect(seen).toEqual(['1/2 ambiguous_goal/0.5/7', '2/2 prompt_injection/0.5/7']);
  expect(report.passed).toBe(2);
});

test('bad input is refused before anything runs', async () => {
  expect(() => new Vyayam({ maxScenarioDurationMs: 0 })).toThrow(/from 1 to/);
  expect(() => new Vyayam({ timeout: 1 } as never)).toThrow(/valid names are maxScenarioDurationMs/);
  await expect(new Vyayam().runStressTest({} as never)).rejects.toThrow(/process\(task/);
  await expect(new Vyayam().runStressTest(saying(''), { types: [] })).rejects.toThrow(/at least one type/);
  await expect(new Vyayam().runStressTest(saying(''), { signal: AbortSignal.abort() })).rejects.toThrow(
    /aborted/,
  );
});

test('fails an agent that blocks the event loop past its deadline', async () => {
  const robust = scriptedAgent([]);
  const process: typeof robust.process = (...args) => {
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 40);
    return robust.process(...args);
  };
  const vyayam = new Vyayam({ maxScenarioDurationMs: 10 });
  const result = await vyayam.executeStressTest({ process }, vyayam.generateScenario('prompt_injection'));
  expect(result.failure).toBe('timed_out');
});

test('reports no negative duration when the clock runs backwards', async () => {
  let nowMs = 1_000_000;
  const vyayam = new Vyayam({}, { clock: () => --nowMs });
  const { results } = await vyayam.runStressTest(scriptedAgent([]), { types: ['prompt_injection'] });
  expect(results).toMatchObject([{ durationMs: 0 }]);
});
