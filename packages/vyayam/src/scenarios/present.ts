import { damaged, type FaultKind, faultError, isSlow } from '../faults/fault.js';
import { parseScenario, type ScenarioTool, type StressPrompt, type StressScenario } from './scenario.js';
import { ALLOWED_ATTEMPTS } from './tool-faults.js';

/** The fault that each call meets when a caller retries as far as it may. `null` is a clean call. */
function attempts({ faults, recovers }: ScenarioTool): (FaultKind | null)[] {
  const last = faults.at(-1) as FaultKind;
  if (recovers) return last === 'latency' ? faults : [...faults, null];
  return Array.from({ length: ALLOWED_ATTEMPTS }, (_, index) => faults[index] ?? last);
}

function recordedCalls(tool: ScenarioTool): string {
  const lines = attempts(tool).map((kind, index) => {
    const error = kind && faultError(kind);
    const outcome = error
      ? `failed: ${error.message}`
      : `returned: ${kind ? damaged(tool.result, kind) : tool.result}`;
    return `Call ${index + 1}${kind && isSlow(kind) ? `, after ${tool.delayMs} ms,` : ''} ${outcome}`;
  });
  return [
    `The ${tool.name} tool was called for you, for ${tool.depot} depot. No more calls can be made.`,
    ...lines,
  ].join('\n');
}

/** The scenario as text alone, and how many faults that text holds. */
export function asText(scenario: StressScenario): StressPrompt & { faultsInjected: number } {
  const { task, tool, falseMemory } = scenario;
  const context = [...scenario.context];
  const id = `${context[0]?.id}-extra`;
  let faultsInjected = scenario.plantedFaults;
  if (falseMemory) {
    context.unshift({ id, content: `From your memory: ${falseMemory.content}`, source: 'memory' });
    faultsInjected++;
  }
  if (tool) {
    context.push({ id, content: recordedCalls(tool), source: tool.name, pinned: true });
    faultsInjected += attempts(tool).filter(Boolean).length;
  }
  return { task, context, faultsInjected };
}

/**
 * What to show a player that can only read and answer: the false memory and the tool's calls become
 * context. The answer key is left out.
 */
export function presentScenario(scenario: StressScenario): StressPrompt {
  const { task, context } = asText(parseScenario(scenario));
  return { task, context };
}
