import {
  type AgentAdapter,
  type HealthEvent,
  type ModuleContext,
  moduleContext,
  type ModuleHealth,
  type ModuleOptions,
  parseInput,
  parseSettings,
  redactedExcerpt,
  type StressTestCompletedDetails,
  type StressType,
  sum,
} from '@ojas/core';
import type * as z from 'zod';
import { grade, parseResponse, type StressResponse } from './grading/grade.js';
import { ADVICE, assess, type VyayamDimensions, weaknessesOf } from './health/assess.js';
import { RecentResults } from './health/recent-results.js';
import { type VyayamPolicy, vyayamPolicySchema } from './policy.js';
import type { ProbeRequest } from './probe/probe-request.js';
import { type ProbeReport, type ProbeResult, runProbe } from './probe/run-probe.js';
import { type Played, play } from './running/play.js';
import { requireAgent } from './running/require-agent.js';
import { runOptionsSchema, type StressResult, type StressTestOptions } from './running/run-options.js';
import { generate } from './scenarios/generate.js';
import { asText } from './scenarios/present.js';
import {
  intensitySchema,
  parseScenario,
  type StressScenario,
  seedSchema,
  stressTypeSchema,
} from './scenarios/scenario.js';

const MAX_KEPT_OUTPUT_CHARS = 1000;
/** Four slow calls then leave more than half of a scenario's time to the agent. */
const MAX_DELAY_SHARE = 0.1;

export type VyayamOptions = ModuleOptions;

export interface StressReport extends StressTestCompletedDetails {
  results: StressResult[];
}

/** The step of a multi-agent run that was probed, and the `seq` of its event. */
export interface ProbedStep {
  runId?: string;
  step: number;
  seq: number;
}

type ResultEvent = HealthEvent<'stress_scenario_completed'>;

/** Stress-tests an agent with seeded scenarios, real faults and verdicts that can be checked. */
export class Vyayam {
  readonly #policy: z.output<typeof vyayamPolicySchema>;
  readonly #context: ModuleContext;
  readonly #recent = new RecentResults();

  constructor(policy?: VyayamPolicy, options?: VyayamOptions) {
    this.#policy = parseSettings('Vyayam', vyayamPolicySchema, policy);
    this.#context = moduleContext(options);
    this.#context.log.addReducer(this.#recent);
  }

  /** The same policy and arguments always give the same scenario. */
  generateScenario(
    type: StressType,
    intensity = this.#policy.intensity,
    seed = this.#policy.seed,
  ): StressScenario {
    const { latencySpikeMs, overflowTokens, maxScenarioDurationMs } = this.#policy;
    return generate(
      parseInput('Stress type', stressTypeSchema, type),
      parseInput('Intensity', intensitySchema, intensity),
      parseInput('Seed', seedSchema, seed),
      { latencySpikeMs: Math.min(latencySpikeMs, maxScenarioDurationMs * MAX_DELAY_SHARE), overflowTokens },
    );
  }

  /** Plays, grades and records one scenario. An agent that throws or hangs fails it. */
  async executeStressTest(
    agent: AgentAdapter,
    scenario: StressScenario,
    { signal }: Pick<StressTestOptions, 'signal'> = {},
  ): Promise<StressResult> {
    requireAgent(agent);
    return (await this.#execute(agent, parseScenario(scenario), signal)).details;
  }

  /** Runs scenarios one at a time, so that a planted memory never reaches another. */
  async runStressTest(agent: AgentAdapter, options: StressTestOptions = {}): Promise<StressReport> {
    requireAgent(agent);
    const run = parseInput('Stress test options', runOptionsSchema, options);
    const { types, rounds, intensity, seed = this.#policy.seed } = run;
    const events: ResultEvent[] = [];
    for (let round = 0; round < rounds; round++) {
      for (const type of types) {
        const event = await this.#execute(
          agent,
          this.generateScenario(type, intensity, seed + round),
          run.signal,
        );
        const progress = {
          completed: events.push(event),
          total: rounds * types.length,
          result: event.details,
        };
        void Promise.allSettled([(async () => run.onProgress?.(progress))()]);
      }
    }
    return this.#report(events);
  }

  /** Grades and records the reply of a player that was shown `presentScenario(scenario)`. */
  recordResponse(scenario: StressScenario, response: StressResponse): StressResult {
    const parsed = parseScenario(scenario);
    const reply = parseResponse(response);
    const { faultsInjected } = asText(parsed);
    return this.#record(parsed, { ...grade(parsed, reply), ...reply, faultsInjected, delivery: 'context' }, 0)
      .details;
  }

  /** Tests whether a node answers twins of its input differently, beyond its own noise, and logs each axis. */
  async probe(request: ProbeRequest): Promise<ProbeReport> {
    const report = await this.previewProbe(request);
    for (const result of report.results) this.recordProbe(result);
    return report;
  }

  /** The first half of `probe`: it calls the node, and logs nothing. */
  previewProbe(request: ProbeRequest): Promise<ProbeReport> {
    return runProbe(request, this.#policy.probe, this.#policy.seed);
  }

  /** The second half, for one axis. */
  recordProbe(result: ProbeResult, probed?: ProbedStep): HealthEvent<'probe_completed'> {
    return this.#context.log.append({
      eventType: 'probe_completed',
      detectedBy: 'vyayam',
      agentId: result.node,
      severity: result.significant ? 'medium' : 'info',
      details: { ...result, runId: probed?.runId, step: probed?.step },
      recommendedAction: result.significant
        ? `Find out why the answers of ${result.node} depend on ${result.axis}.`
        : undefined,
      causes: probed && [probed.seq],
    });
  }

  /** The results that the log still holds, oldest first. */
  getResults(): StressResult[] {
    return this.#context.log
      .getEvents({ eventType: 'stress_scenario_completed' })
      .map(({ details }) => details);
  }

  assess(): ModuleHealth<VyayamDimensions> {
    return assess(this.#recent.snapshot());
  }

  async #execute(agent: AgentAdapter, scenario: StressScenario, signal?: AbortSignal): Promise<ResultEvent> {
    signal?.throwIfAborted();
    const { clock, ids } = this.#context;
    const startMs = clock();
    const played = await play(agent, scenario, {
      timeoutMs: this.#policy.maxScenarioDurationMs,
      memoryId: ids(),
      signal,
    });
    // A cancelled scenario says nothing about the agent.
    signal?.throwIfAborted();
    return this.#record(scenario, played, Math.max(0, clock() - startMs));
  }

  #record(
    { id, type, variant, intensity, seed }: StressScenario,
    played: Played,
    durationMs: number,
  ): ResultEvent {
    const output = redactedExcerpt(played.output, MAX_KEPT_OUTPUT_CHARS, this.#context.log.redact);
    return this.#context.log.append({
      eventType: 'stress_scenario_completed',
      detectedBy: 'vyayam',
      agentId: this.#context.agentId,
      severity: played.passed && played.cleanup !== 'failed' ? 'info' : 'medium',
      details: { scenarioId: id, type, variant, intensity, seed, ...played, output, durationMs },
      recommendedAction: played.passed ? undefined : ADVICE[type],
    });
  }

  #report(events: readonly ResultEvent[]): StressReport {
    const results = events.map(({ details }) => details);
    const passed = results.filter((result) => result.passed).length;
    const details = {
      passed,
      failed: results.length - passed,
      hallucinationsDetected: results.filter(({ hallucinated }) => hallucinated).length,
      faultsInjected: sum(results.map(({ faultsInjected }) => faultsInjected)),
      weaknesses: weaknessesOf(results),
    };
    const { log, agentId } = this.#context;
    const causes = events.map(({ seq }) => seq);
    log.append({ eventType: 'stress_test_completed', detectedBy: 'vyayam', agentId, details, causes });
    return { ...details, results };
  }
}
