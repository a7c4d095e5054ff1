// Runs the MCP inspector's CLI and the official conformance suite against the built `ojas mcp`.
// Both need a newer Node than Ojas does, so they and Node 24 are installed once in a side folder.
import assert from 'node:assert/strict';
import { execFile, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { promisify } from 'node:util';
import { check } from './check.js';
import { NODE_24, sideFolder } from './side-folder.js';
import { ROOT } from './workspace.js';

const PACKAGES = [
  NODE_24,
  '@modelcontextprotocol/inspector@2.12.0',
  '@modelcontextprotocol/conformance@0.1.16',
];
/** The others need the suite's own test tools or a feature that Ojas does not declare: see docs/mcp.md. */
const SCENARIOS = ['server-initialize', 'ping', 'tools-list', 'resources-list', 'dns-rebinding-protection'];

const OJAS = [join(ROOT, 'apps/cli/bin/ojas.js'), 'mcp'];
const modules = sideFolder('mcp-conformance', PACKAGES);
const side = dirname(modules);
const token = randomUUID();

/**
 * Its home is the side folder, so that it neither reads nor changes the user's own settings.
 * @param {string} path
 * @param {string[]} args
 */
async function runTool(path, args) {
  const { stdout } = await promisify(execFile)(
    join(modules, 'node/bin/node'),
    [join(modules, '@modelcontextprotocol', path), ...args],
    { cwd: side, env: { PATH: process.env.PATH, HOME: side }, timeout: 120_000 },
  );
  return stdout;
}

/** @param {string[]} target */
async function inspect(target) {
  const ask = async (/** @type {string[]} */ ...args) =>
    JSON.parse(
      await runTool('inspector/clients/launcher/build/index.js', ['--cli', ...target, '--method', ...args]),
    );
  assert.equal((await ask('tools/list')).tools.length, 10);
  const args = [
    '--tool-name',
    'ojas_record_trace',
    '--tool-arg',
    'action=fetch',
    '--tool-arg',
    'success=true',
  ];
  assert.deepEqual((await ask('tools/call', ...args)).structuredContent, { action: 'continue' });
  const { contents } = await ask('resources/read', '--uri', 'ojas://agents/default/sessions/default/health');
  assert.equal(JSON.parse(contents[0].text).safe_mode, false);
}

/**
 * @param {string} url
 * @param {string} scenario
 */
async function conform(url, scenario) {
  const output = await runTool('conformance/dist/index.js', ['server', '--url', url, '--scenario', scenario]);
  assert.match(output, /Passed: ([1-9]\d*)\/\1, 0 failed, 0 warnings/);
}

/**
 * The suite cannot send a token, so this adds one. Every other header passes unchanged, Host and Origin included.
 * @param {string} url
 */
async function withToken(url) {
  const relay = createServer((incoming, outgoing) => {
    const headers = { ...incoming.headers, authorization: `Bearer ${token}` };
    const forwarded = request(url, { method: incoming.method, headers }, (reply) => {
      reply.pipe(outgoing.writeHead(reply.statusCode ?? 502, reply.headers));
    });
    incoming.pipe(forwarded.on('error', () => outgoing.destroy()));
  });
  await once(relay.listen(0, '127.0.0.1').unref(), 'listening');
  return `http://127.0.0.1:${/** @type {import('node:net').AddressInfo} */ (relay.address()).port}/mcp`;
}

const server = spawn(process.execPath, [...OJAS, '--http', '--port', '0'], {
  // Without a home of its own, it would read the user's settings, which may name a real database.
  env: { OJAS_HTTP_TOKEN: token, HOME: side },
});
try {
  const [line] = await once(createInterface(server.stderr), 'line');
  const url = /Listening on (.*)/.exec(line)?.[1] ?? assert.fail(line);
  await check('inspector over stdio', () => inspect([process.execPath, ...OJAS]));
  await check('inspector over HTTP', () => inspect([url, '--header', `Authorization: Bearer ${token}`]));
  const relayed = await withToken(url);
  for (const scenario of SCENARIOS) await check(scenario, () => conform(relayed, scenario));
} finally {
  server.kill();
}
