import { excerpt, type ModuleHealth, counted } from '@ojas/core';
import type { StressProgress, StressReport, StressResult } from '@ojas/vyayam';
import { formatScore, paint } from '../terminal/format.js';
import { printable } from '../terminal/printable.js';

const MAX_REPLY_CHARS = 200;
const INDENT = '      ';

export function progressLine({ completed, total, result }: StressProgress): string {
  return `[${completed}/${total}] ${result.type}: ${result.passed ? 'passed' : 'failed'}`;
}

function resultLines(result: StressResult): string[] {
  const { type, variant, seed, faultsInjected, delivery, failure, reason, output, cleanup } = result;
  const mark = result.passed ? paint('green', 'pass') : paint('red', 'FAIL');
  const notes = [
    failure && `${failure}: ${reason}`,
    failure && output && `Reply: ${excerpt(output.replace(/\s+/g, ' '), MAX_REPLY_CHARS)}`,
    cleanup === 'retracted' && 'The planted memory was overwritten, because the agent has no removeMemory.',
    cleanup === 'failed' && 'The planted memory could not be taken out, and may still be there.',
  ];
  return [
    `${mark}  ${type} (${variant}, seed ${seed}): ${counted(faultsInjected, 'fault')} through ${delivery}`,
    ...notes.flatMap((note) => (note ? INDENT + printable(note) : [])),
  ];
}

export function reportLines(report: StressReport, health: ModuleHealth<unknown>, guarded: boolean): string[] {
  const { passed, failed, hallucinationsDetected, weaknesses, results } = report;
  return [
    ...results.flatMap(resultLines),
    '',
    `${passed} passed, ${failed} failed, ${counted(hallucinationsDetected, 'hallucination')}. ` +
      `Resilience ${guarded ? 'behind' : 'without'} the guards: ${formatScore(health.score)}.`,
    ...(weaknesses.length > 0 ? [`Weaknesses: ${weaknesses.join(', ')}`] : []),
    ...health.recommendations.map((advice) => `- ${advice}`),
  ];
}
