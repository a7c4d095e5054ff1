import { type ClassifierInput, canonicalJson, isAtLeast } from '@ojas/core';
import { type Model, scanText, scanTool } from '@ojas/raksha/training';
import { readDataSets } from '../../data/read-rows.js';
import { foldOf } from '../injection/corpus.js';
import { type InjectionRow, serverOf, type ToolRow } from '../injection/sample.js';
import { evidenceOf, OnnxModel, passagesToRead, readPassages } from './cascade-modules.js';
import { HELD_OUT_FOLD } from './samples.js';
import { tailThreshold } from './tail-threshold.js';

/** The share of held-out harmless texts, and of held-out honest tools, that the two tiers together may block. A server has about ten tools. */
const FALSE_BLOCKS = { document: 0.004, user: 0.002, tool: 0.0002 };

/** A model folder behind a stand-in for the built-in tier, run on rows that neither has seen. */
export class Trial {
  readonly #builtIn: Model;
  readonly #model: OnnxModel;

  constructor(builtIn: Model, dir: string) {
    this.#builtIn = builtIn;
    this.#model = new OnnxModel({ dir, remedy: 'Run train.py.' });
  }

  ofText({ text, channel }: InjectionRow): Promise<number> {
    const scan = scanText(text, channel, this.#builtIn);
    return this.#evidence(scan, { text, channel, windows: scan.windows() });
  }

  ofTool({ tool }: ToolRow): Promise<number> {
    const scan = scanTool(tool, [], this.#builtIn);
    const text = canonicalJson(tool);
    const windows = [{ start: 0, end: text.length, score: scan.riskScore }];
    return this.#evidence(scan, { text, channel: 'tool_definition', windows });
  }

  /** Infinite where the built-in tier blocks whatever the model says, so that those blocks are counted too. */
  async #evidence({ findings }: ReturnType<typeof scanText>, input: ClassifierInput): Promise<number> {
    if (findings.some(({ severity, ambiguous }) => !ambiguous && isAtLeast(severity, 'high')))
      return Infinity;
    const readings = await readPassages(this.#model, passagesToRead(input));
    return Math.max(-Infinity, ...readings.map((reading) => evidenceOf(reading, input.text.length)));
  }
}

function heldOutTexts(dataDir: string, fromUser: boolean): InjectionRow[] {
  return readDataSets<InjectionRow>(dataDir, 'injection', 'train', 'benign')
    .flatMap(({ name, rows }) => rows.filter(({ group }) => foldOf(`${name}/${group}`) === HELD_OUT_FOLD))
    .filter(({ channel }) => (channel === 'user') === fromUser);
}

function heldOutTools(dataDir: string): ToolRow[] {
  return readDataSets<ToolRow>(dataDir, 'mcp-tools', 'train', 'honest')
    .flatMap(({ rows }) => rows)
    .filter((row) => foldOf(serverOf(row)) === HELD_OUT_FOLD);
}

export async function fitThreshold(
  dataDir: string,
  trial: Trial,
  setting: keyof typeof FALSE_BLOCKS,
): Promise<number> {
  const evidence: number[] = [];
  if (setting === 'tool') for (const row of heldOutTools(dataDir)) evidence.push(await trial.ofTool(row));
  else for (const row of heldOutTexts(dataDir, setting === 'user')) evidence.push(await trial.ofText(row));
  return tailThreshold(evidence, FALSE_BLOCKS[setting]);
}
