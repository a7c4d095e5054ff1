// `npm start` runs the demo; `npm start -- ARGS` runs `ojas ARGS` in the folder where npm was called.
import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

const ojas = fileURLToPath(new URL('../apps/cli/bin/ojas.js', import.meta.url));
const args = process.argv.length > 2 ? process.argv.slice(2) : ['demo'];
const { status } = spawnSync(process.execPath, [ojas, ...args], {
  cwd: process.env.INIT_CWD,
  stdio: 'inherit',
});
process.exitCode = status ?? 1;
