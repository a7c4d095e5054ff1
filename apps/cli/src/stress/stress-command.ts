import { type AgentAdapter, OjasError, parseSettings, type StressType } from '@ojas/core';
import { Ojas } from '@ojas/runtime';
import { vyayamPolicySchema } from '@ojas/vyayam';
import { readConfig } from '../config/read-config.js';
import { EXIT, type ExitCode } from '../exit-code.js';
import { print, warn } from '../terminal/output.js';
import { printable } from '../terminal/printable.js';
import { endpointAgent } from './endpoint/endpoint-agent.js';
import { moduleAgent } from './module/module-agent.js';
import { progressLine, reportLines } from './stress-report.js';

const STOP_SIGNALS = ['SIGINT', 'SIGTERM'] as const;

export interface StressOptions {
  module?: string;
  endpoint?: string;
  model?: string;
  apiKeyEnv?: string;
  tools: boolean;
  types?: StressType[];
  intensity?: number;
  seed?: number;
  rounds?: number;
  timeoutMs?: number;
  guarded: boolean;
  config?: string;
  json: boolean;
}

/** Aborting `run` ends the run with that reason. `closed` comes later, once planted memories are out. */
function connect(
  options: StressOptions,
  timeoutMs: number,
  run: AbortController,
  closed: AbortSignal,
): Promise<AgentAdapter> {
  const { module, endpoint, model, apiKeyEnv } = options;
  if (module !== undefined && (endpoint ?? model ?? apiKeyEnv) === undefined) {
    return moduleAgent(module, { timeoutMs, cancelled: run.signal, closed });
  }
  if (module === undefined && endpoint !== undefined && model !== undefined) {
    return endpointAgent({ endpoint, model, apiKeyEnv }, timeoutMs, run);
  }
  throw new OjasError('INVALID_INPUT', 'Name either an agent module, or both --endpoint and --model.');
}

export async function stress(options: StressOptions): Promise<ExitCode> {
  const { types, intensity, seed, rounds, guarded } = options;
  const config = readConfig(options.config);
  const vyayam = parseSettings('Stress test', vyayamPolicySchema, {
    ...config.vyayam,
    ...(options.timeoutMs === undefined ? {} : { maxScenarioDurationMs: options.timeoutMs }),
  });
  const ojas = new Ojas({ ...config, vyayam });

  const run = new AbortController();
  const closed = new AbortController();
  const interrupt = (): void => run.abort(new OjasError('INTERRUPTED', 'The stress test was interrupted.'));
  for (const name of STOP_SIGNALS) process.once(name, interrupt);
  try {
    const agent = await connect(options, vyayam.maxScenarioDurationMs, run, closed.signal);
    const report = await ojas
      .bind(options.tools ? agent : { ...agent, processWithTools: undefined })
      .stressTest({
        types,
        intensity,
        seed,
        rounds,
        guarded,
        signal: run.signal,
        onProgress: (progress) => warn(progressLine(progress)),
      });
    const health = ojas.vyayam.assess();
    if (options.json) print(printable(JSON.stringify({ ...report, guarded, health })));
    else print(...reportLines(report, health, guarded));
    return report.failed > 0 ? EXIT.findings : EXIT.ok;
  } finally {
    closed.abort();
    for (const name of STOP_SIGNALS) process.off(name, interrupt);
  }
}
