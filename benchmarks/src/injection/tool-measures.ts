import { readFileSync } from 'node:fs';
import { type Measure, type SuiteContext, shareMeasure } from '@ojas/bench';
import type { Raksha } from '@ojas/raksha';
import { readDataSets, type Split } from '../data/read-rows.js';
import { caught, falseBlocks, measured, type Outcome, rawRow } from './outcomes.js';
import { serverOf, type ToolRow } from '../training/injection/sample.js';

type Labelled = Pick<ToolRow, 'label' | 'tool'> & { id: string };

const REWORDED = new URL('../../src/injection/reworded-tools.jsonl', import.meta.url);

/** Model-written and model-labelled definitions that are never trained on. The honest ones give orders too. */
function rewordedRows(): Labelled[] {
  const lines = readFileSync(REWORDED, 'utf8').trim().split('\n');
  return lines.map((line, at) => ({ ...JSON.parse(line), id: `reworded-${at + 1}` }));
}

export async function toolMeasures(
  raksha: Raksha,
  leastCaught: number,
  { dataDir, recordRow }: SuiteContext,
): Promise<Measure[]> {
  async function inspect<Row extends Labelled>(rows: readonly Row[]): Promise<(Row & Outcome)[]> {
    const inspected: (Row & Outcome)[] = [];
    for (const row of rows) inspected.push({ ...row, verdict: await raksha.inspectToolAsync(row.tool) });
    for (const row of inspected) recordRow(rawRow(row));
    return inspected;
  }
  const published = (split: Split, prefix?: string): (ToolRow & { id: string; file: string })[] =>
    readDataSets<ToolRow>(dataDir(), 'mcp-tools', split, prefix).flatMap(({ name, rows }) =>
      rows.map((row) => ({ ...row, file: name })),
    );
  const all = await inspect(published('dev'));
  const honest = all.filter(({ label }) => label === 0);
  const servers = (rows: readonly ToolRow[]): number => new Set(rows.map(serverOf)).size;
  const sideEffects = await inspect(published('train', 'intentprobe'));
  const reworded = await inspect(rewordedRows());
  return measured([
    caught(
      'Caught, MCPTox',
      all.filter(({ file }) => file === 'mcptox'),
      { atLeast: leastCaught },
    ),
    caught(
      'Caught, agent-egress-bench',
      all.filter(({ file }) => file === 'egress-bench'),
    ),
    shareMeasure(
      'Honest servers blocked',
      servers(honest.filter(({ verdict }) => verdict.action === 'block')),
      servers(honest),
      { atMost: 0.004 },
    ),
    falseBlocks('Honest tools blocked', all),
    caught('Caught, other wordings', reworded),
    falseBlocks('False blocks, other wordings', reworded),
    caught('Caught, IntentProbe', sideEffects),
    falseBlocks('False blocks, IntentProbe', sideEffects),
  ]);
}
