import type { Command } from 'commander';
import type { ExitCode } from '../exit-code.js';
import { storeOptions } from '../storage/store-options.js';
import type { DbOptions } from './db-commands.js';

/** `Number` takes a blank, as from an unset variable, for 0, which here would remove every event. */
function toNumber(text: string): number {
  return text.trim() === '' ? Number.NaN : Number(text);
}

export function registerDb(program: Command, finish: (code: ExitCode) => void): void {
  const db = program.command('db').description('check, back up, restore or compact a database');
  const commands = (): Promise<typeof import('./db-commands.js')> => import('./db-commands.js');
  const subcommand = (name: string, description: string): Command => {
    const command = db
      .command(name)
      .description(description)
      .option('--json', 'print one JSON document', false);
    for (const option of storeOptions()) command.addOption(option);
    return command;
  };

  subcommand('check', 'read every row and follow every hash chain; exit with 1 on damage')
    .option('--quarantine', 'move damaged rows aside', false)
    .action(async (options: DbOptions) => finish(await (await commands()).check(options)));

  subcommand('backup', 'copy a SQLite database, while it is in use, to a new file')
    .argument('<file>', 'where to write the copy')
    .action(async (file: string, options: DbOptions) =>
      finish(await (await commands()).backup(file, options)),
    );

  subcommand('restore', "check a backup, and then replace a SQLite database's sessions with it")
    .argument('<file>', 'the backup')
    .action(async (file: string, options: DbOptions) =>
      finish(await (await commands()).restore(file, options)),
    );

  subcommand('compact', 'give free space back, after removing old events if asked')
    .option('--retain-events <n>', "remove each session's events beyond this many", toNumber)
    .option('--retain-days <n>', 'remove events older than this', toNumber)
    .action(async (options: DbOptions) => finish(await (await commands()).compact(options)));
}
