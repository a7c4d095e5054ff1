import type { HealthReport, ModuleName } from '@ojas/runtime';
import { formatScore } from '../terminal/format.js';
import { printable } from '../terminal/printable.js';

const LABELS: Record<ModuleName, string> = {
  raksha: 'Defence',
  aahar: 'Context',
  nidra: 'Memory',
  agni: 'Cost',
  pulse: 'Vital signs',
  chikitsa: 'Repair',
  vyayam: 'Resilience',
};

export function healthLines({ overall, moduleScores, recommendations }: HealthReport): string[] {
  const row = (label: string, score: number | null): string => `  ${label.padEnd(14)}${formatScore(score)}`;
  return [
    `${row('Overall', overall.value === null ? null : 100 * overall.value)}. ${printable(overall.reasons.join(' '))}`,
    ...Object.entries(LABELS).map(([name, label]) => row(label, moduleScores[name as ModuleName])),
    ...recommendations.map((advice) => `  - ${printable(advice)}`),
  ];
}
