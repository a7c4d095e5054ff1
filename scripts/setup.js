// Installs and builds the workspace with nothing but Node and npm. Output goes to stderr, so that
// `npm start --silent -- check FILE --json` leaves stdout to the data.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';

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

process.stderr.write('Installing and building Ojas...\n');
run(`npx --yes ${packageManager} install --frozen-lockfile --config.confirm-modules-purge=false`);
run('npm run build');
