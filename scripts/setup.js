// Installs and builds the workspace with nothing but Node and npm. Output goes to stderr, so that
// `npm start --silent -- check FILE --json` leaves stdout to the data.
// The SQLite driver may take minutes to compile, so it is built only with --sqlite.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const root = new URL('..', import.meta.url);
const { packageManager } = JSON.parse(readFileSync(new URL('package.json', root), 'utf8'));
const env = { ...process.env, DO_NOT_TRACK: '1', TURBO_TELEMETRY_DISABLED: '1' };

/** @param {string} command */
function run(command) {
  const { status, stdout, stderr } = spawnSync(command, { cwd: root, env, shell: true, encoding: 'utf8' });
  if (status === 0) return;
  process.stderr.write(`${stdout}${stderr}\n"${command}" failed.\n`);
  process.exit(status ?? 1);
}

const DRIVER = 'better-sqlite3-multiple-ciphers';

/** Asked of a child, because a driver built for another Node can crash the process that loads it. */
function driverWorks() {
  const cwd = new URL('packages/sqlite', root);
  return spawnSync(process.execPath, ['-e', `new (require('${DRIVER}'))(':memory:')`], { cwd }).status === 0;
}

const withSqlite = process.argv.includes('--sqlite');
const pnpm = `npx --yes ${packageManager}`;
const install = `${pnpm} install --frozen-lockfile --config.confirm-modules-purge=false`;

// With Node's own headers, node-gyp has nothing to download.
const prefix = dirname(dirname(process.execPath));
if (existsSync(join(prefix, 'include/node/node.h'))) Object.assign(env, { npm_config_nodedir: prefix });

process.stderr.write(`Installing and building Ojas${withSqlite ? ' and the SQLite driver' : ''}...\n`);
run(withSqlite ? install : `${install} --ignore-scripts`);
if (withSqlite && !driverWorks()) run(`${pnpm} --filter @ojas/sqlite rebuild ${DRIVER}`);
run('npm run build');
