import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { errorMessage, OjasError, parseInput, counted } from '@ojas/core';
import { HOSTS, type HostEnvironment } from '@ojas/firewall';
import * as z from 'zod';
import { loadConfig } from '../config/config-file.js';
import { stateFolder } from '../config/config-path.js';
import { EXIT, type ExitCode } from '../exit-code.js';
import { confirm } from '../terminal/confirm.js';
import { print, warn } from '../terminal/output.js';
import { Backups } from './backups.js';
import { diffLines } from './diff-lines.js';
import { isSameBytes, readBytes, writeBytes } from './editing/file-bytes.js';
import { isTemporary, type Launcher, thisLauncher } from './launcher.js';
import { type Change, isInUse, planUndo, planWiring, type Target, targetsOf } from './plan.js';
import { serverNotes } from './server-notes.js';
import { PARTS, type Wiring } from './wiring.js';

export interface InitOptions {
  project?: boolean;
  only?: string;
  enforce?: boolean;
  config?: string;
  dryRun?: boolean;
  yes?: boolean;
  undo?: boolean;
}

/** What the command takes from the machine and from the person at it. */
export interface InitContext {
  environment: HostEnvironment;
  launcher: Launcher;
  confirm(question: string): Promise<boolean>;
}

const UNASKED = 'Nothing was changed, as there is no terminal to ask. Add --yes or --dry-run.';

function thisMachine(): InitContext {
  const environment = {
    home: homedir(),
    platform: process.platform,
    env: process.env,
    project: process.cwd(),
  };
  return { environment, launcher: thisLauncher(), confirm: (question) => confirm(question, UNASKED) };
}

/** The files of the hosts that are named, or else of those in use. */
function chooseTargets(names: string[], scope: Target['scope'], environment: HostEnvironment): Target[] {
  const ids = HOSTS.map(({ id }) => id);
  for (const name of names) parseInput('The host', z.enum(ids), name);
  const targets = HOSTS.flatMap((host) => {
    const own = targetsOf(host, scope, environment);
    return (names.length > 0 ? names.includes(host.id) : own.some(isInUse)) ? own : [];
  });
  if (targets.length > 0) return targets;
  const able = ids.filter((_, index) => scope === 'user' || HOSTS[index]?.projectFiles.length);
  throw new OjasError(
    'NOT_FOUND',
    `No host's ${scope} configuration was found. To start one, name any of ${able.join(', ')}.`,
  );
}

function wiringOf(
  { only, enforce = false, config }: InitOptions,
  { launcher, environment }: InitContext,
): Wiring {
  const parts = parseInput(
    '--only',
    z.array(z.enum(PARTS)),
    only?.split(',').map((part) => part.trim()) ?? PARTS,
  );
  return {
    launcher,
    parts,
    enforce,
    config: config && loadConfig(resolve(environment.project, config)).path,
  };
}

/** Returns the path of the backup, if one was made. */
function apply({ path, before, after }: Change, backups?: Backups): string | undefined {
  // A running host may rewrite its file while the diff is being read.
  if (!isSameBytes(readBytes(path), before)) {
    throw new OjasError(
      'INVALID_STATE',
      'It changed after the diff was made. Close its host, and try again.',
    );
  }
  const backup = after && backups?.keep(path, before, after);
  writeBytes(path, after);
  return backup;
}

export async function init(
  hosts: string[],
  options: InitOptions,
  context = thisMachine(),
): Promise<ExitCode> {
  const { environment } = context;
  const wiring = wiringOf(options, context);
  const backups = new Backups(join(stateFolder({ ...environment.env, HOME: environment.home }), 'backups'));
  let exitCode: ExitCode = EXIT.ok;
  /** One bad file does not keep the others from being done. */
  const attempt = <Result>(path: string, work: () => Result): Result[] => {
    try {
      return [work()];
    } catch (error) {
      const message = errorMessage(error);
      warn(message.startsWith(path) ? message : `${path} was left as it is: ${message}`);
      exitCode = EXIT.badInput;
      return [];
    }
  };

  const planned = chooseTargets(hosts, options.project ? 'project' : 'user', environment).flatMap((target) =>
    attempt(target.path, () =>
      options.undo
        ? planUndo(target, wiring.parts, environment, backups)
        : planWiring(target, wiring, environment),
    ),
  );
  const changes = planned.filter(({ before, after }) => !isSameBytes(before, after));
  for (const change of changes) print(...diffLines(change), '');
  for (const note of serverNotes(planned.flatMap(({ servers }) => servers))) warn(note);
  if (changes.length === 0) {
    if (exitCode === EXIT.ok) warn('There is nothing to change.');
    return exitCode;
  }
  if (!options.undo && options.project)
    warn("These entries hold this machine's paths, so they should not be committed.");
  if (!options.undo && isTemporary(wiring.launcher)) {
    warn(
      'This copy of Ojas is in a cache that may be emptied, and wrapped servers would then not start. Install @ojas/cli first.',
    );
  }
  if (options.dryRun) return exitCode;
  if (!options.yes && !(await context.confirm(`Change ${counted(changes.length, 'file')}?`))) {
    warn('Nothing was changed.');
    return exitCode;
  }

  for (const change of changes) {
    for (const backup of attempt(change.path, () => apply(change, options.undo ? undefined : backups))) {
      warn(
        `${change.after ? 'Wrote' : 'Removed'} ${change.path}.${backup ? ` Its backup is ${backup}.` : ''}`,
      );
    }
  }
  warn('Restart each host for its change to take effect.');
  return exitCode;
}
