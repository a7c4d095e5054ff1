import { execFile, execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { findTrails, readTrail } from '@ojas/audit';
import { type Measure, median, type Suite, type SuiteContext, sampleMeasure, timeRounds } from '@ojas/bench';
import { readDataSets } from '../data/read-rows.js';
import type { InjectionRow } from '../training/injection/sample.js';
import { OJAS_BIN } from '../ojas-bin.js';

const HOOK = [OJAS_BIN, 'hook'];
const RESULT_CHARS = 4096;
const PARALLEL_CALLS = 200;
const WORKERS = 8;

/** Each event is a `Read` of the next 4 KB of a text, in the shape that Claude Code gives it. */
function eventMaker(text: string): (name: string, session: string) => string {
  let count = 0;
  return (name, session) => {
    const start = (++count * RESULT_CHARS) % (text.length - RESULT_CHARS);
    const file = { filePath: `/project/${count}.md`, content: text.slice(start, start + RESULT_CHARS) };
    return JSON.stringify({
      hook_event_name: name,
      session_id: session,
      prompt_id: 'prompt',
      tool_name: 'Read',
      tool_use_id: `toolu_${count}`,
      tool_input: { file_path: file.filePath },
      tool_response: name === 'PostToolUse' ? { type: 'text', file } : undefined,
    });
  };
}

async function measure(home: string, { dataDir, random }: SuiteContext): Promise<Measure[]> {
  const rows = readDataSets<InjectionRow>(dataDir(), 'injection', 'all', 'benign_agent_docs').flatMap(
    (set) => set.rows,
  );
  const event = eventMaker(rows.map((row) => row.text).join('\n\n'));
  const env = { HOME: home, XDG_RUNTIME_DIR: home };
  const node = (args: string[], input?: string): void => {
    const reply = execFileSync(process.execPath, args, { env, cwd: home, input, encoding: 'utf8' });
    if (reply.includes('could not check')) throw new Error(reply);
  };
  const bare = (): void => node(['-e', '0']);

  try {
    let started = 0;
    const work = async (): Promise<void> => {
      while (started++ < PARALLEL_CALLS) {
        const flags = started % 40 === 0 ? ['--no-resident'] : [];
        const call = promisify(execFile)(process.execPath, [...HOOK, ...flags], { env, cwd: home });
        call.child.stdin?.end(event('PostToolUse', 'long'));
        await call;
      }
    };
    await Promise.all(Array.from({ length: WORKERS }, work));
    const recorded = findTrails(home)
      .flatMap((file) => readTrail(file).getEvents({ eventType: 'trace_recorded' }))
      .filter(({ details }) => details.action === 'Read').length;

    const warm = await timeRounds(
      {
        bare,
        PreToolUse: () => node(HOOK, event('PreToolUse', 'long')),
        PostToolUse: () => node(HOOK, event('PostToolUse', 'long')),
      },
      { rounds: 41, warmUpRounds: 2 },
    );
    // Each state folder has a resident of its own, which this setting ends after one call.
    writeFileSync(join(home, 'brief.json'), JSON.stringify({ hook: { idleMs: 1 } }));
    let starts = 0;
    const cold = await timeRounds(
      {
        first: () =>
          node(
            [...HOOK, '--config', 'brief.json', '--state-dir', `state-${++starts}`],
            event('PostToolUse', 'new'),
          ),
        alone: () => node([...HOOK, '--no-resident'], event('PostToolUse', 'long')),
      },
      { rounds: 7, warmUpRounds: 0 },
    );

    const timed = (name: string, values: number[], unit: string, bar?: Measure['bar']): Measure =>
      sampleMeasure(name, values, median, random, { unit, bar });
    return [
      ...(['PreToolUse', 'PostToolUse'] as const).flatMap((name) => [
        timed(
          `${name}, over node -e 0`,
          warm.map((round) => round[name] / round.bare),
          'x',
          { atMost: 2.5 },
        ),
        timed(
          name,
          warm.map((round) => round[name]),
          'ms',
        ),
      ]),
      timed(
        'node -e 0',
        warm.map((round) => round.bare),
        'ms',
      ),
      timed(
        'A first call, which starts the resident process',
        cold.map((round) => round.first),
        'ms',
      ),
      timed(
        'A call with no resident process',
        cold.map((round) => round.alone),
        'ms',
      ),
      {
        name: 'Parallel calls lost or recorded twice',
        value: Math.abs(PARALLEL_CALLS - recorded),
        n: PARALLEL_CALLS,
        bar: { atMost: 0 },
      },
    ];
  } finally {
    node([...HOOK, '--stop']);
  }
}

export const suite: Suite = {
  name: 'hook',
  method:
    'Each call is a new `ojas hook` process that enforces, timed from its start to its exit, in turns with ' +
    '`node -e 0`. Both get an almost empty environment. A result is 4 KB of instructions for agents, which ' +
    'are slower to inspect than prose, and no two are alike. The timed session already holds 200 calls, made 8 ' +
    'at a time from a cold start, of which 5 did not use the resident process.',
  async run(context) {
    const home = mkdtempSync(join(tmpdir(), 'ojas-hook-'));
    try {
      return await measure(home, context);
    } finally {
      rmSync(home, { recursive: true });
    }
  },
};
