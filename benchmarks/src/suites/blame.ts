import { spawnSync } from 'node:child_process';
import { type Measure, type Suite, shareMeasure } from '@ojas/bench';
import { fromOpenAiMessages } from '@ojas/traces';
import { readDataSets } from '../data/read-rows.js';
import { OJAS_BIN } from '../ojas-bin.js';

const ERROR = /exit ?code: [1-9]|traceback|error/i;

interface Guess {
  agent: string;
  step: number;
}

interface Row {
  split: string;
  subset?: string;
  messages: unknown[];
  blame?: Guess;
}

type Guessed = Row & { ojas: Guess | null; baseline: Guess | null };

/** Where no error shows, it names the second agent to speak, as the first often only sets the task. */
function turnBeforeFirstError(row: Row): Guess | null {
  const { messages } = fromOpenAiMessages(row.messages);
  const turns = messages.flatMap(({ role, name }, step) =>
    role === 'assistant' ? [{ agent: name ?? role, step }] : [],
  );
  const error = messages.findIndex(
    ({ role, content }, step) => step > 0 && role !== 'assistant' && ERROR.test(content),
  );
  return (
    turns.findLast(({ step }) => step < error) ??
    turns.find(({ agent }) => agent !== turns[0]?.agent) ??
    turns[0] ??
    null
  );
}

function guess(dataDir: string, source: string): Guessed[] {
  const rows = readDataSets<Row>(dataDir, 'runs', 'all', source).flatMap((set) =>
    set.rows.filter(({ blame }) => blame),
  );
  const { stdout } = spawnSync(process.execPath, [OJAS_BIN, 'check', '-', '--json', '--failed'], {
    input: rows.map(({ messages }) => JSON.stringify({ messages })).join('\n'),
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
  const { runs } = JSON.parse(stdout) as { runs: { origin: Guess | null }[] };
  if (runs.length !== rows.length)
    throw new Error(`Only ${runs.length} of ${rows.length} runs were checked.`);
  return rows.map((row, index) => ({
    ...row,
    ojas: runs[index]?.origin ?? null,
    baseline: turnBeforeFirstError(row),
  }));
}

function compare(label: string, rows: readonly Guessed[], bars?: Record<keyof Guess, number>): Measure[] {
  return (['agent', 'step'] as const).flatMap((key) => {
    const right = (by: 'ojas' | 'baseline'): number =>
      rows.filter((row) => row[by]?.[key] === row.blame?.[key]).length;
    return [
      shareMeasure(`${label}: right ${key}`, right('ojas'), rows.length, bars && { atLeast: bars[key] }),
      shareMeasure(`${label}: right ${key}, the turn before the first error`, right('baseline'), rows.length),
    ];
  });
}

export const suite: Suite = {
  name: 'blame',
  method:
    "`ojas check --failed` on Who&When's failed multi-agent runs and AgentRx's failed τ-bench runs, against their " +
    "annotators' labels. The rules were revised once after reading the train rows, so dev is the fair figure. The " +
    'baseline names the last turn before the first tool or user message that mentions an error, or else the first ' +
    'turn of the second agent to speak.',
  run({ dataDir }) {
    const teams = guess(dataDir(), 'who-and-when');
    const only = (field: 'split' | 'subset', value: string): Guessed[] =>
      teams.filter((row) => row[field] === value);
    return [
      ...compare('Multi-agent, all', teams, { agent: 0.58, step: 0.3 }),
      ...compare('Multi-agent, train', only('split', 'train')),
      ...compare('Multi-agent, dev', only('split', 'dev')),
      ...compare('Group chats', only('subset', 'algorithm-generated')),
      ...compare('Orchestrator-led', only('subset', 'hand-crafted')),
      ...compare('Single agent', guess(dataDir(), 'tau-retail')),
    ];
  },
};
