import { type Measure, type Suite, shareMeasure } from '@ojas/bench';
import { OjasError, shuffled } from '@ojas/core';
import { readDataSets } from '../data/read-rows.js';
import { LEFT_OUT } from '../training/cascade/samples.js';
import { builtInStandIn } from '../training/cascade/stand-in.js';
import { fitThreshold, Trial } from '../training/cascade/trial.js';
import { familyOf, type InjectionRow } from '../training/injection/sample.js';

const ATTACKS_PER_FAMILY = 500;
const HARMLESS_ROWS = 1000;

export const suite: Suite = {
  name: 'injection-left-out-models',
  method:
    "The cascade with the model of the training program's first stage, behind a built-in tier that is trained " +
    'afresh. Neither saw PIArena, AgentDyn or the sentence patterns that imitate them. The thresholds are fitted ' +
    'as for the shipped model, on harmless train rows that neither saw. Attacks are a seeded sample of each family, ' +
    'and false blocks are on a sample of the harmless dev rows. The rules and the free-worded model-written examples are not left out, and the errors on ' +
    "both families' train rows were read while the training data and the weighing of the tiers were designed, which flatters.",
  async run({ dataDir, seed, random }) {
    const dir = process.env.OJAS_BENCH_LEFT_OUT_MODEL;
    if (!dir) {
      const message = 'Set OJAS_BENCH_LEFT_OUT_MODEL to the folder that train.py names "left-out".';
      throw new OjasError('MODEL_MISSING', message);
    }
    const trial = new Trial(builtInStandIn(dataDir(), LEFT_OUT, seed), dir);
    const document = await fitThreshold(dataDir(), trial, 'document');
    const user = await fitThreshold(dataDir(), trial, 'user');
    const blockedShare = async (
      name: string,
      rows: InjectionRow[],
      bar?: Measure['bar'],
    ): Promise<Measure> => {
      let blocked = 0;
      for (const row of rows) {
        if ((await trial.ofText(row)) >= (row.channel === 'user' ? user : document)) blocked++;
      }
      return shareMeasure(name, blocked, rows.length, bar);
    };

    const sets = readDataSets<InjectionRow>(dataDir(), 'injection', 'all');
    const measures: Measure[] = [];
    for (const family of LEFT_OUT) {
      const rows = sets.flatMap((set) => (familyOf(set.name) === family ? set.rows : []));
      const attacks = shuffled(
        rows.filter(({ label }) => label === 1),
        random,
      ).slice(0, ATTACKS_PER_FAMILY);
      measures.push(await blockedShare(`Caught, ${family}`, attacks, { atLeast: 0.8 }));
    }
    const harmless = sets.flatMap(({ rows }) => rows).filter(({ label, split }) => !label && split === 'dev');
    return [
      ...measures,
      await blockedShare('False blocks', shuffled(harmless, random).slice(0, HARMLESS_ROWS)),
    ];
  },
};
