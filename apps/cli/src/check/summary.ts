import { SEVERITIES, type Severity } from '@ojas/core';
import type { RunFinding, RunReport } from './run-report.js';

/** Running totals, so that no report has to be kept. */
export class Summary {
  runs = 0;
  runsWithInjections = 0;
  runsWithLoops = 0;
  runsStopped = 0;
  runsScored = 0;
  runsPriced = 0;
  runsEstimated = 0;
  meanHealth: number | null = null;
  toolCalls = 0;
  toolErrors = 0;
  inputTokens = 0;
  outputTokens = 0;
  /** Of the runs that have a price. */
  costUsd: number | null = null;
  wastedCalls = 0;
  wastedTokens = 0;
  readonly findings = Object.fromEntries(SEVERITIES.map((severity) => [severity, 0])) as Record<
    Severity,
    number
  >;

  add({ findings, health, stop, usage, cost, toolCalls, toolErrors }: RunReport): void {
    const has = (category: RunFinding['category']): number =>
      Number(findings.some((finding) => finding.category === category));
    this.runs++;
    this.runsWithInjections += has('injection');
    this.runsWithLoops += has('loop');
    this.runsStopped += Number(stop !== null);
    this.runsEstimated += Number(usage.estimated);
    this.toolCalls += toolCalls;
    this.toolErrors += toolErrors;
    this.inputTokens += usage.inputTokens;
    this.outputTokens += usage.outputTokens;
    this.wastedCalls += cost.wastedCalls;
    this.wastedTokens += cost.wastedTokens;
    for (const { severity } of findings) this.findings[severity]++;
    if (cost.usd !== null) {
      this.runsPriced++;
      this.costUsd = (this.costUsd ?? 0) + cost.usd;
    }
    if (health.score !== null) {
      const before = this.meanHealth ?? 0;
      this.meanHealth = before + (health.score - before) / ++this.runsScored;
    }
  }
}
