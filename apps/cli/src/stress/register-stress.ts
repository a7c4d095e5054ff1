import { type Command, InvalidArgumentError } from 'commander';
import type { ExitCode } from '../exit-code.js';
import type { StressOptions } from './stress-command.js';

function toNumber(text: string): number {
  const value = Number(text);
  if (text.trim() === '' || !Number.isFinite(value)) throw new InvalidArgumentError('It must be a number.');
  return value;
}

function toList(text: string, earlier: string[] = []): string[] {
  return [...earlier, ...text.split(',').map((name) => name.trim())];
}

export function registerStress(program: Command, finish: (code: ExitCode) => void): void {
  program
    .command('stress')
    .description('put an agent through injections, false memories, tool faults and other stress')
    .argument('[module]', 'a JavaScript module whose default export is the agent')
    .option('--endpoint <url>', 'the base URL of an OpenAI-compatible API, in place of a module')
    .option('--model <name>', 'the model to ask at the endpoint')
    .option('--api-key-env <name>', "the variable with the endpoint's key (default: OJAS_API_KEY)")
    .option('--no-tools', 'show tool calls as text, for a model that cannot make them')
    .option('--types <list>', 'the stress types to run, with commas between (default: all eight)', toList)
    .option('--intensity <0-1>', 'how harsh the scenarios are (default: 0.5)', toNumber)
    .option('--seed <n>', 'the first seed (default: 0)', toNumber)
    .option('--rounds <n>', 'scenarios of each type; two meet every variant (default: 1)', toNumber)
    .option('--timeout-ms <n>', 'the time allowed for one scenario (default: 30000)', toNumber)
    .option('--guarded', "run behind the runtime's guards", false)
    .option('--config <file>', 'settings for the runtime, as JSON')
    .option('--json', 'print one JSON document', false)
    .action(async (module: string | undefined, options: StressOptions) => {
      finish(await (await import('./stress-command.js')).stress({ ...options, module }));
    });
}
