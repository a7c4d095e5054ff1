import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Client } from '@modelcontextprotocol/client';
import { type Measure, median, type Suite, sampleMeasure, timeRounds } from '@ojas/bench';
import type { Random } from '@ojas/core';
import { PinStore, type Sighting } from '@ojas/firewall';
import { call, ECHO, Launcher } from '../mcp/launcher.js';
import { OJAS_BIN } from '../ojas-bin.js';

const SENTENCE = 'Order 4711 left the depot on Monday, and should arrive within three days. ';

/** The least that any process between a client and a server costs. */
const RELAY = [
  '--eval',
  `const server = require('node:child_process').spawn(process.execPath, process.argv.slice(1));
  process.stdin.pipe(server.stdin);
  server.stdout.pipe(process.stdout);`,
  ...ECHO,
];

function wrapped(stateDir: string, ...flags: string[]): string[] {
  const config = ['--config', join(stateDir, 'config.json')];
  return [
    OJAS_BIN,
    'wrap',
    '--id',
    'echo',
    '--state-dir',
    stateDir,
    ...config,
    ...flags,
    '--',
    process.execPath,
    ...ECHO,
  ];
}

/** Each round is one call by each client, so a pair meets the same noise. */
async function added(
  name: string,
  clients: { direct: Client; wrapped: Client },
  { sentences, rounds }: { sentences: number; rounds: number },
  random: Random,
  bar?: Measure['bar'],
): Promise<Measure> {
  let count = 0;
  const echo = (client: Client) => () =>
    call(client, 'echo', { text: `${SENTENCE.repeat(sentences)}Reference ${++count}.` });
  const timings = await timeRounds(
    { direct: echo(clients.direct), wrapped: echo(clients.wrapped) },
    { rounds, warmUpRounds: rounds / 4 },
  );
  const differences = timings.map(({ direct, wrapped }) => wrapped - direct);
  return sampleMeasure(name, differences, median, random, { unit: 'ms', bar });
}

async function addedToStart(stateDir: string, random: Random): Promise<Measure> {
  const start = (args: string[]) => async () => {
    const launcher = new Launcher();
    await launcher.overStdio(args);
    await launcher.close();
  };
  const timings = await timeRounds(
    { direct: start(ECHO), wrapped: start(wrapped(stateDir)) },
    { rounds: 5, warmUpRounds: 0 },
  );
  const differences = timings.map(({ direct, wrapped }) => wrapped - direct);
  return sampleMeasure('Added to starting, listing and closing', differences, median, random, { unit: 'ms' });
}

export const suite: Suite = {
  name: 'firewall-wrap',
  method:
    'The official client calls an echo server on the official SDK, directly and through the real `ojas wrap`, one call ' +
    'of each in turn. A figure is the median difference within a pair. The proxy checks its pin, screens the result ' +
    'and writes its trail for each call. With `--require-approval` it also reads the tool list again before each one.',
  async run({ random }) {
    const stateDir = mkdtempSync(join(tmpdir(), 'ojas-wrap-'));
    const launcher = new Launcher();
    try {
      writeFileSync(join(stateDir, 'config.json'), '{}');
      const direct = await launcher.overStdio(ECHO);
      const through = async (...flags: string[]): Promise<{ direct: Client; wrapped: Client }> => ({
        direct,
        wrapped: await launcher.overStdio(wrapped(stateDir, ...flags)),
      });
      const usual = await through();
      const store = new PinStore(stateDir);
      store.approve('echo', store.lastSeen('echo') as Sighting);
      const small = { sentences: 1, rounds: 1000 };
      return [
        await added('Added to a small call', usual, small, random, { atMost: 1 }),
        await added(
          'Added by a relay that only copies bytes',
          { direct, wrapped: await launcher.overStdio(RELAY) },
          small,
          random,
        ),
        await added('Added to a small call, with --audit-only', await through('--audit-only'), small, random),
        await added(
          'Added to a small call, with --require-approval',
          await through('--require-approval'),
          small,
          random,
        ),
        await added(
          'Added to a call that returns 10 KB of prose',
          usual,
          { sentences: 135, rounds: 200 },
          random,
        ),
        await addedToStart(stateDir, random),
      ];
    } finally {
      await launcher.close();
      rmSync(stateDir, { recursive: true });
    }
  },
};
