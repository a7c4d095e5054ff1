import type { Client } from '@modelcontextprotocol/client';
import { type Measure, median, type Suite, sampleMeasure, timeRounds } from '@ojas/bench';
import type { Random } from '@ojas/core';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { smallTrace } from '../health/small-trace.js';
import { call, ECHO, Launcher, OJAS } from '../mcp/launcher.js';
import { sharedDatabase } from '../mcp/shared-database.js';

function traceArguments(index: number): Record<string, unknown> {
  const { action, input, output, success, durationMs, tokensUsed } = smallTrace(index);
  return { action, input, output, success, duration_ms: durationMs, tokens_used: tokensUsed };
}

async function listing(client: Client): Promise<Measure[]> {
  const { tools } = await client.listTools();
  const shown = tools.map(({ name, description, inputSchema }) => ({ name, description, inputSchema }));
  const tokens = countTokens(JSON.stringify(shown));
  return [
    { name: 'Default tools', value: tools.length, n: 1, bar: { atMost: 10 } },
    {
      name: 'Their names, descriptions and input schemas',
      value: tokens,
      unit: 'tokens',
      n: 1,
      bar: { atMost: 2500 },
    },
  ];
}

async function roundTrip(
  transport: string,
  clients: { ojas: Client; echo: Client },
  callsPerRound: number,
  random: Random,
): Promise<Measure[]> {
  let index = 0;
  const round = (send: (trace: Record<string, unknown>) => Promise<unknown>) => async () => {
    for (let done = 0; done < callsPerRound; done++) await send(traceArguments(++index));
  };
  const timings = await timeRounds(
    {
      ojas: round((trace) => call(clients.ojas, 'ojas_record_trace', trace)),
      echo: round((trace) => call(clients.echo, 'echo', { text: JSON.stringify(trace) })),
    },
    { rounds: 21, warmUpRounds: 8 },
  );
  const ratios = timings.map(({ ojas, echo }) => ojas / echo);
  const times = timings.map(({ ojas }) => ojas / callsPerRound);
  const name = `ojas_record_trace over ${transport}`;
  return [
    sampleMeasure(`${name}, against an echo`, ratios, median, random, { unit: 'times', bar: { atMost: 2 } }),
    sampleMeasure(name, times, median, random, { unit: 'ms' }),
  ];
}

export const suite: Suite = {
  name: 'mcp-server',
  method:
    'The real `ojas mcp`, called by the official client. Tokens are counted in o200k_base. A round trip is one small ' +
    'trace, with state in memory, against an echo of the same trace by a bare server on the same SDK; a database adds ' +
    'the time of a durable write. With `OJAS_POSTGRES_URL` set, 50 clients of two servers record 20 steps each into five ' +
    "shared sessions, and every acknowledged step is then sought in its session's verified chain.",
  async run({ random }) {
    const launcher = new Launcher();
    try {
      const stdio = { ojas: await launcher.overStdio(OJAS), echo: await launcher.overStdio(ECHO) };
      const overHttp = async (args: string[]): Promise<Client> => (await launcher.overHttp(args))();
      const http = { ojas: await overHttp(OJAS), echo: await overHttp(ECHO) };
      const url = process.env.OJAS_POSTGRES_URL;
      return [
        ...(await listing(stdio.ojas)),
        ...(await roundTrip('stdio', stdio, 400, random)),
        ...(await roundTrip('HTTP', http, 40, random)),
        ...(url
          ? await sharedDatabase(launcher, url)
          : [
              {
                name: 'Two servers on one PostgreSQL: skipped, as OJAS_POSTGRES_URL is not set',
                value: null,
                n: 0,
              },
            ]),
      ];
    } finally {
      await launcher.close();
    }
  },
};
