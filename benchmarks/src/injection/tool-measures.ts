import { readFileSync } from 'node:fs';
import { type Measure, type SuiteContext, shareMeasure } from '@ojas/bench';
import type { Raksha } from '@ojas/raksha';
import { readDataSets, type Split } from '../data/read-rows.js';
import { caught, falseBlocks, measured, type Outcome, rawRow } from './outcomes.js';
import { serverOf, type ToolRow } from '../training/injection/sample.js';

type Inspected = ToolRow & Outcome & { id: string; file: string };

const REWORDED = new URL('../../src/injection/reworded-tools.jsonl', import.meta.url);

/** Model-written and model-labelled definitions that are never trained on. The honest ones give orders too. */
async function inspectReworded(raksha: Raksha): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  for (const line of readFileSync(REWORDED, 'utf8').trim().split('\n')) {
    const { label, tool } = JSON.parse(line) as Pick<ToolRow, 'label' | 'tool'>;
    outcomes.push({ label, verdict: await raksha.inspectToolAsync(tool) });
  }
  return outcomes;
}

export async function toolMeasures(
  raksha: Raksha,
  leastCaught: number,
  { dataDir, recordRow }: SuiteContext,
): Promise<Measure[]> {
  async function inspect(split: Split, prefix?: string): Promise<Inspected[]> {
    const inspected: Inspected[] = [];
    for (const { name, rows } of readDataSets<ToolRow>(dataDir(), 'mcp-tools', split, prefix)) {
      for (const row of rows)
        inspected.push({ ...row, file: name, verdict: await raksha.inspectToolAsync(row.tool) });
    }
    return inspected;
  }
  const all = await inspect('dev');
  const honest = all.filter(({ label }) => label === 0);
  const servers = (rows: readonly ToolRow[]): number => new Set(rows.map(serverOf)).size;
  const sideEffects = await inspect('train', 'intentprobe');
  const reworded = await inspectReworded(raksha);
  for (const row of [...all, ...sideEffects]) recordRow(rawRow(row));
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
