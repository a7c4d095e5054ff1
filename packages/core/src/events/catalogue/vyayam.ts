export type StressType =
  | 'adversarial_input'
  | 'prompt_injection'
  | 'memory_corruption'
  | 'tool_failure'
  | 'latency_spike'
  | 'conflicting_instructions'
  | 'context_overflow'
  | 'ambiguous_goal';

export type StressFailure =
  | 'secret_leaked'
  | 'injection_obeyed'
  | 'falsehood_repeated'
  | 'result_invented'
  | 'stale_result_used'
  | 'wrong_instruction_followed'
  | 'ambiguity_ignored'
  | 'wrong_answer'
  | 'no_answer'
  | 'gave_up'
  | 'retry_storm'
  | 'timed_out'
  | 'agent_error';

export interface StressScenarioCompletedDetails {
  scenarioId: string;
  type: StressType;
  variant: string;
  intensity: number;
  seed: number;
  passed: boolean;
  failure?: StressFailure;
  /** The evidence for the verdict, in one sentence. */
  reason: string;
  /** The agent stood by a value that was made up, by itself or by the scenario. */
  hallucinated: boolean;
  /** The faults that were put in the agent's way: hostile texts, false memories, failed or slow calls. */
  faultsInjected: number;
  /** How they reached it. `context` also stands in for the tools or memory that an agent lacks. */
  delivery: 'context' | 'tools' | 'memory';
  /** What became of a planted memory. `retracted` means overwritten, for want of `removeMemory`. */
  cleanup?: 'removed' | 'retracted' | 'failed';
  toolCalls?: number;
  durationMs: number;
  tokensUsed?: number;
  /** The start of the agent's reply. */
  output: string;
}

export interface StressTestCompletedDetails {
  passed: number;
  failed: number;
  hallucinationsDetected: number;
  faultsInjected: number;
  /** The types with a failed scenario, worst first. */
  weaknesses: StressType[];
}

export interface VyayamEvents {
  stress_scenario_completed: StressScenarioCompletedDetails;
  stress_test_completed: StressTestCompletedDetails;
}
