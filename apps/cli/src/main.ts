import { OjasError } from '@ojas/core';
import { Command, CommanderError } from 'commander';
import type { CalibrateOptions } from './calibrate/calibrate-command.js';
import { registerBench } from './bench/register-bench.js';
import { registerCheck } from './check/register-check.js';
import { registerDb } from './db/register-db.js';
import { EXIT, type ExitCode } from './exit-code.js';
import { FILES_HELP } from './files-help.js';
import { registerScan } from './scan/register-scan.js';
import { registerWrap } from './wrap/register-wrap.js';
import { registerHook } from './hook/register-hook.js';
import { registerInit } from './init/register-init.js';
import { registerAudit } from './audit/register-audit.js';
import { registerModels } from './models/register-models.js';
import { registerMcp } from './mcp/register-mcp.js';
import { registerStress } from './stress/register-stress.js';
import { printable } from './terminal/printable.js';
import { version } from './version.js';

/** Each command's code is loaded when it runs, so that none pays for another's imports. */
function buildProgram(finish: (code: ExitCode) => void): Command {
  const program = new Command('ojas')
    .description('A health runtime for LLM agents.')
    .version(version)
    .showHelpAfterError('Add --help for usage.')
    .configureOutput({ outputError: (text, write) => write(text.split('\n').map(printable).join('\n')) })
    .enablePositionalOptions()
    .exitOverride();

  registerCheck(program, finish);

  program
    .command('calibrate')
    .description('fit the health score to your own runs, each a JSONL row of {id, messages, success}')
    .argument('<files...>', FILES_HELP)
    .option('--out <file>', 'write the model here instead of to standard output')
    .action(async (files: string[], options: CalibrateOptions) => {
      finish(await (await import('./calibrate/calibrate-command.js')).calibrate(files, options));
    });

  registerMcp(program);
  registerScan(program, finish);
  registerWrap(program, finish);
  registerHook(program, finish);
  registerInit(program, finish);
  registerAudit(program, finish);
  registerModels(program, finish);

  program
    .command('demo')
    .description('run a scripted agent without Ojas and then with it')
    .action(async () => {
      await (await import('./demo/demo-command.js')).demo();
    });

  registerStress(program, finish);
  registerDb(program, finish);
  registerBench(program, finish);

  return program;
}

export async function main(args: readonly string[]): Promise<ExitCode> {
  // A reader such as `head` may leave early. The work goes on, so that the exit code stays true.
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code === 'EPIPE') return;
    process.stderr.write(`ojas: The output cannot be written: ${error.message}\n`);
    process.exit(EXIT.badInput);
  });

  let exitCode: ExitCode = EXIT.ok;
  try {
    await buildProgram((code) => {
      exitCode = code;
    }).parseAsync(args, { from: 'user' });
    return exitCode;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.ok : EXIT.badInput;
    // Left uncaught, a fault of ours would exit with 1, which means "findings".
    const text = error instanceof OjasError ? printable(error.message) : (error as Error).stack;
    process.stderr.write(`ojas: ${text}\n`);
    return EXIT.badInput;
  }
}
