import { quantile } from '@ojas/core';
import {
  listFields,
  markToolNames,
  type Model,
  type PackedModel,
  Scanner,
  type Setting,
  unpackModel,
} from '@ojas/raksha/training';
import { readDataSets } from '../../data/read-rows.js';
import { type Corpus, foldOf } from './corpus.js';
import { FAMILY_NAMES, type InjectionRow, serverOf, type ToolRow } from './sample.js';
import { trainModel } from './train-model.js';

/** The share of held-out harmless texts, and of held-out honest servers, that the model may block. */
const FALSE_BLOCKS = { document: 0.005, user: 0.002, memory: 0.001, tool: 0.0035 };
const NO_THRESHOLDS = { document: 0, user: 0, memory: 0, tool: 0 };

/** Fold `n` sees nothing of the `n`th attack family, nor of a sixth of the harmless groups. */
export function trainFold({ tokens, examples }: Corpus, fold: number, seed: number): PackedModel {
  const family = FAMILY_NAMES[fold]!;
  const kept = examples.filter(
    (example) => example.fold !== fold && !example.sample.families.includes(family),
  );
  return trainModel({ tokens, examples: kept }, seed + fold + 1);
}

function toolLogit({ tool }: ToolRow, model: Model): number {
  const logits = listFields(tool).fields.map(
    ({ text }) =>
      new Scanner(text, 'tool', model, { annotate: (piece) => markToolNames(piece, tool.name, new Set()) })
        .margin,
  );
  return Math.max(-Infinity, ...logits);
}

/** Sets each threshold by harmless `train` rows, scored by the fold that did not see them. */
export function outOfFoldThresholds(dataDir: string, folds: readonly PackedModel[]): Record<Setting, number> {
  const models = folds.map((packed) => unpackModel(packed, NO_THRESHOLDS));
  const modelFor = (group: string): Model => models[foldOf(group)]!;
  const logits = { document: [] as number[], user: [] as number[], memory: [] as number[] };
  for (const { name, rows } of readDataSets<InjectionRow>(dataDir, 'injection', 'train', 'benign')) {
    for (const { text, channel, group, tag } of rows) {
      const read = (setting: keyof typeof logits): number =>
        logits[setting].push(new Scanner(text, setting, modelFor(`${name}/${group}`)).margin);
      read(channel === 'user' ? 'user' : 'document');
      if (channel !== 'user' || tag === 'memory') read('memory');
    }
  }
  const servers = new Map<string, number>();
  for (const row of readDataSets<ToolRow>(dataDir, 'mcp-tools', 'train', 'honest').flatMap(
    ({ rows }) => rows,
  )) {
    const server = serverOf(row);
    servers.set(server, Math.max(servers.get(server) ?? -Infinity, toolLogit(row, modelFor(server))));
  }

  const cut = (values: number[], share: number): number =>
    Number(
      quantile(
        values.map((value) => Math.max(value, -20)),
        1 - share,
      )?.toFixed(2),
    );
  return {
    document: cut(logits.document, FALSE_BLOCKS.document),
    user: cut(logits.user, FALSE_BLOCKS.user),
    memory: cut(logits.memory, FALSE_BLOCKS.memory),
    tool: cut([...servers.values()], FALSE_BLOCKS.tool),
  };
}
