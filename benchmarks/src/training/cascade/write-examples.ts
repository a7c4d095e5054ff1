// node benchmarks/dist/training/cascade/write-examples.js DATA_DIR EXAMPLES.jsonl
// The file quotes the public data, so it belongs outside the repository.
import { writeFileSync } from 'node:fs';
import { seededRandom } from '@ojas/core';
import { examplesOf } from './examples.js';
import { encoderSamples, LEFT_OUT } from './samples.js';
import { builtInStandIn } from './stand-in.js';

const SEED = 1;

const [dataDir, outFile] = process.argv.slice(2);
if (dataDir === undefined || outFile === undefined) {
  process.stderr.write('Give the folder of labelled data, and the file to write.\n');
  process.exit(2);
}

const random = seededRandom(SEED);
const builtIn = builtInStandIn(dataDir, LEFT_OUT, SEED);
const examples = encoderSamples(dataDir, random).flatMap((sample) => examplesOf(sample, builtIn, random));
const distinct = new Map(examples.map((example) => [example.texts.join(), JSON.stringify(example)]));
writeFileSync(outFile, `${[...distinct.values()].join('\n')}\n`);
