import type { AgentAdapter, StressType } from '@ojas/core';
import type { VyayamPolicy } from './policy.js';
import type { StressScenario } from './scenarios/scenario.js';
import { Vyayam, type VyayamOptions } from './vyayam.js';

export function quickVyayam(policy?: VyayamPolicy, options?: VyayamOptions): Vyayam {
  return new Vyayam({ latencySpikeMs: 12, overflowTokens: 8000, ...policy }, options);
}

export function scenarioOf(type: StressType, seed = 0): StressScenario {
  return quickVyayam().generateScenario(type, 0.5, seed);
}

export function saying(output: string): AgentAdapter {
  return { process: async () => ({ output }) };
}

export function never<Value>(): Promise<Value> {
  return new Promise(() => {});
}
