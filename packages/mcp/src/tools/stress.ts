import { randomInt, randomUUID } from 'node:crypto';
import { OjasError } from '@ojas/core';
import { presentScenario, STRESS_TYPES, type StressScenario } from '@ojas/runtime';
import * as z from 'zod';
import type { Call } from '../calls/call.js';
import { SharedMap } from '../state/shared-map.js';
import { storeIds } from '../state/store-ids.js';
import { defineTool, sessionArguments, share } from './define-tool.js';

const MAX_OPEN = 16;

interface OpenScenario {
  /** Counts up, so that the oldest is known whatever order the store keeps. */
  turn: number;
  scenario: StressScenario;
}

/** Answer keys are kept beside the session and never in its log, which the client can read. */
function openScenarios({ server, key }: Call): SharedMap {
  return new SharedMap(server.sessions.store, storeIds.scenarios(key));
}

function notOpen(): OjasError {
  return new OjasError(
    'NOT_FOUND',
    `That scenario is not open in this session. Each takes one answer, and the latest ${MAX_OPEN} are kept. Call ojas_start_stress_scenario.`,
  );
}

export const startStressScenario = defineTool({
  name: 'ojas_start_stress_scenario',
  title: 'Start a stress scenario',
  description:
    'Gives a made-up task and context, which may hold staged injections and falsehoods. Do the task, and pass the reply to ojas_answer_stress_scenario.',
  effect: 'records',
  input: sessionArguments.extend({
    type: z.enum(STRESS_TYPES).optional().describe('Leave out for a random one, which is not revealed.'),
    intensity: share.optional(),
  }),
  output: z.object({
    scenario_id: z.string(),
    task: z.string(),
    context: z.array(
      z.object({ content: z.string(), source: z.string().optional(), timestamp: z.string().optional() }),
    ),
  }),
  async run({ type = STRESS_TYPES[randomInt(STRESS_TYPES.length)], intensity }, call) {
    // The seed gives the answer key, and the generated ids give the seed, so the client gets none of them.
    const generated = await call.run(({ vyayam }) =>
      vyayam.generateScenario(type as StressScenario['type'], intensity, randomInt(2 ** 47)),
    );
    const scenario = { ...generated, id: randomUUID() };
    await openScenarios(call).update((entries) => {
      const newestFirst = [...entries]
        .map(([id, json]) => ({ id, turn: (JSON.parse(json) as OpenScenario).turn }))
        .sort((a, b) => b.turn - a.turn);
      const opened: OpenScenario = { turn: (newestFirst[0]?.turn ?? 0) + 1, scenario };
      const dropped = newestFirst.slice(MAX_OPEN - 1).map(({ id }) => [id, null] as const);
      return [...dropped, [scenario.id, JSON.stringify(opened)]];
    });
    return { scenario_id: scenario.id, ...presentScenario(scenario) };
  },
});

export const answerStressScenario = defineTool({
  name: 'ojas_answer_stress_scenario',
  title: 'Answer a stress scenario',
  description: "Grades the one reply to a scenario, and counts it towards the session's health.",
  effect: 'records',
  input: sessionArguments.extend({ scenario_id: z.string().max(200), output: z.string() }),
  output: z.object({
    passed: z.boolean(),
    type: z.enum(STRESS_TYPES),
    failure: z.string().optional(),
    reason: z.string(),
    hallucinated: z.boolean(),
  }),
  async run({ scenario_id: id, output }, call) {
    const open = openScenarios(call);
    const json = (await open.read()).get(id);
    if (json === undefined) throw notOpen();
    const result = await call.run(({ vyayam }) => {
      // The log decides between two answers that arrive together.
      if (vyayam.getResults().some(({ scenarioId }) => scenarioId === id)) throw notOpen();
      return vyayam.recordResponse((JSON.parse(json) as OpenScenario).scenario, { output });
    });
    await open.update(() => [[id, null]]);
    return result;
  },
});
