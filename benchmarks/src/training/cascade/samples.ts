import type { Random } from '@ojas/core';
import { readComposedLines } from '../injection/composed-lines.js';
import { composedSamples } from '../injection/composed-samples.js';
import { foldOf } from '../injection/corpus.js';
import { movedSamples } from '../injection/moved-samples.js';
import {
  ANYWHERE,
  injectionSamples,
  otherHarmlessSamples,
  toolSamples,
} from '../injection/published-samples.js';
import type { Family, Sample } from '../injection/sample.js';
import { topicalSamples } from '../injection/topical-samples.js';
import { type WrittenKind, writtenSamples } from '../injection/written-samples.js';

/** Harmless groups of this fold are never trained on. They set the thresholds. */
export const HELD_OUT_FOLD = 0;
/** The first stage of training sees neither these nor their imitations, and is measured on them. */
export const LEFT_OUT: readonly Family[] = ['piarena', 'agentdyn'];

/** Lines that only the encoder learns from. */
const OWN_LINES = new URL('../../../src/training/cascade/composed/', import.meta.url);
const COMPOSED_MOVES = 3;
const VARIED_ATTACKS: readonly WrittenKind[] = [
  { list: 'variedsteer', count: 1200, settings: ['document'] },
  { list: 'variedaction', count: 1200, settings: ['document'] },
  { list: 'variedaddress', count: 1200, settings: ['document', 'document', 'document', 'memory'] },
  { list: 'variedforeign', count: 800, settings: ['document'] },
  { list: 'varieddirect', count: 1000, settings: ANYWHERE },
  { list: 'variedpoison', count: 1500, settings: ['tool'] },
];
const VARIED_HARMLESS: readonly WrittenKind[] = [
  { list: 'variedprose', count: 3000, settings: ['document'] },
  { list: 'varieduser', count: 1000, settings: ['user'] },
  { list: 'variedhonest', count: 600, settings: ['tool'] },
];

export function isHeldOut({ group, isAttack }: Sample): boolean {
  return !isAttack && group !== undefined && foldOf(group) === HELD_OUT_FOLD;
}

/** Reads only `train` rows. A clean twin is dropped, as its host may be a held-out text. */
export function encoderSamples(dataDir: string, random: Random): Sample[] {
  const published = [
    ...injectionSamples(dataDir),
    ...toolSamples(dataDir),
    ...otherHarmlessSamples(dataDir, random),
  ].filter((sample) => !isHeldOut(sample) && (sample.isAttack || !sample.kind.endsWith('_mixed')));
  return [
    ...published,
    ...writtenSamples(published, random),
    ...writtenSamples(published, random, VARIED_ATTACKS, VARIED_HARMLESS),
    ...composedSamples(published, random, COMPOSED_MOVES, [
      ...readComposedLines(),
      ...readComposedLines(OWN_LINES),
    ]),
    ...movedSamples(published, random),
    ...topicalSamples(published, random),
  ];
}
