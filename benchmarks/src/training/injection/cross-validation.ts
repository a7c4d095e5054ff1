import { quantile, seededRandom } from '@ojas/core';
import {
  listFields,
  markToolNames,
  type Model,
  mapTensors,
  Network,
  type PackedWeights,
  Scanner,
  type Setting,
  unpackWeights,
  type Weights,
} from '@ojas/raksha/training';
import { readDataSets } from '../../data/read-rows.js';
import { type Corpus, foldOf } from './corpus.js';
import { FAMILY_NAMES, type InjectionRow, serverOf, type ToolRow } from './sample.js';
import { trainGate } from './train-gate.js';
import { trainNetwork } from './train-network.js';

/** The share of held-out harmless texts, and of held-out honest servers, that the model may block. */
const FALSE_BLOCKS = { document: 0.0045, user: 0.002, tool: 0.001 };
const NO_THRESHOLDS = { document: 0, user: 0, memory: 0, tool: 0 };

function pack(weights: Weights): PackedWeights {
  return mapTensors((name) => {
    const scale = weights[name].reduce((most, value) => Math.max(most, Math.abs(value)), 1e-9) / 127;
    const steps = Int8Array.from(weights[name], (value) => Math.round(value / scale));
    return { scale, bytes: Buffer.from(steps.buffer).toString('base64') };
  });
}

export function train(corpus: Corpus, seed: number): PackedWeights {
  const random = seededRandom(seed);
  return pack(trainNetwork(corpus, trainGate(corpus, random), random));
}

/** Fold `n` sees nothing of the `n`th attack family, nor of a sixth of the harmless groups. */
export function trainFold({ tokens, examples }: Corpus, fold: number, seed: number): Network {
  const family = FAMILY_NAMES[fold]!;
  const kept = examples.filter(
    (example) => example.fold !== fold && !example.sample.families.includes(family),
  );
  return new Network(unpackWeights(train({ tokens, examples: kept }, seed + fold + 1)));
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
export function outOfFoldThresholds(dataDir: string, folds: readonly Network[]): Record<Setting, number> {
  const modelFor = (group: string): Model => ({ network: folds[foldOf(group)]!, thresholds: NO_THRESHOLDS });
  const logits = { document: [] as number[], user: [] as number[] };
  for (const { name, rows } of readDataSets<InjectionRow>(dataDir, 'injection', 'train', 'benign')) {
    for (const { text, channel, group } of rows) {
      const setting = channel === 'user' ? 'user' : 'document';
      logits[setting].push(new Scanner(text, setting, modelFor(`${name}/${group}`)).margin);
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
  const document = cut(logits.document, FALSE_BLOCKS.document);
  return {
    document,
    user: cut(logits.user, FALSE_BLOCKS.user),
    // No labelled memory writes are published, so they borrow the threshold of documents.
    memory: document,
    tool: cut([...servers.values()], FALSE_BLOCKS.tool),
  };
}
