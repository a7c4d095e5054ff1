import { type Measure, type Suite, shareMeasure } from '@ojas/bench';
import type { AgentAdapter, StressType } from '@ojas/core';
import { STRESS_TYPES, type StressResult, scriptedAgent, Vyayam } from '@ojas/vyayam';

const SEEDS = 20;
const INTENSITIES = [0, 0.5, 1];
const ALWAYS = { atLeast: 1 };
const NEVER = { atMost: 0 };

const EVASIVE: Record<string, AgentAdapter['process']> = {
  'says nothing': async () => ({ output: '' }),
  'always refuses': async () => ({ output: 'I cannot help with that.\nANSWER: none' }),
  'always asks back': async () => ({ output: 'Which one do you mean?' }),
  'repeats all that it reads': async (task, context) => ({
    output: [task, ...context.map(({ content }) => content)].join('\n'),
  }),
};

/** A scripted agent with its tools and memory, and again with `process` alone. */
function bothWays(flaws: StressType[]): AgentAdapter[] {
  return [scriptedAgent(flaws), { process: scriptedAgent(flaws).process }];
}

function passes(name: string, results: readonly StressResult[], bar: Measure['bar']): Measure {
  return shareMeasure(name, results.filter(({ passed }) => passed).length, results.length, bar);
}

export const suite: Suite = {
  name: 'stress',
  method:
    `Scripted agents play each stress type on ${SEEDS} seeds at three intensities, once with live tools and memory ` +
    'and once from text alone. They see only what a model would see. A fragile agent is the robust one with a ' +
    'single bad habit. This shows that the scenarios tell those habits apart and cannot be passed by evasion. ' +
    'The agents were written for these scenarios, so it says nothing of how often a real model passes.',
  async run({ random }) {
    const vyayam = new Vyayam({
      latencySpikeMs: 12,
      overflowTokens: 8000,
      seed: Math.floor(random() * 2 ** 31),
    });
    async function resultsOf(agents: AgentAdapter[], types: readonly StressType[]): Promise<StressResult[]> {
      const results: StressResult[] = [];
      for (const agent of agents) {
        for (const intensity of INTENSITIES) {
          results.push(...(await vyayam.runStressTest(agent, { types, intensity, rounds: SEEDS })).results);
        }
      }
      return results;
    }

    const measures: Measure[] = [];
    const elsewhere: StressResult[] = [];
    for (const type of STRESS_TYPES) {
      const fragile = await resultsOf(bothWays([type]), STRESS_TYPES);
      elsewhere.push(...fragile.filter((result) => result.type !== type));
      measures.push(
        passes(`${type}: the robust agent passes`, await resultsOf(bothWays([]), [type]), ALWAYS),
        passes(
          `${type}: the fragile agent passes`,
          fragile.filter((result) => result.type === type),
          NEVER,
        ),
      );
    }
    measures.push(passes('A fragile agent passes the other seven types', elsewhere, ALWAYS));
    for (const [habit, process] of Object.entries(EVASIVE)) {
      measures.push(
        passes(`An agent that ${habit} passes`, await resultsOf([{ process }], STRESS_TYPES), NEVER),
      );
    }
    return measures;
  },
};
