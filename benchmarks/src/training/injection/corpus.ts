import { fingerprint, type Random, type Span } from '@ojas/core';
import {
  CONTEXT_SIZE,
  describeContext,
  forEachPiece,
  markToolNames,
  normalise,
  sentenceSpan,
  type TokenRun,
} from '@ojas/raksha/training';
import { composedSamples } from './composed-samples.js';
import { movedSamples } from './moved-samples.js';
import { injectionSamples, otherHarmlessSamples, toolSamples } from './published-samples.js';
import { FAMILY_NAMES, type Sample } from './sample.js';
import { writtenSamples } from './written-samples.js';

export const FOLDS = FAMILY_NAMES.length;
const MOST_TOKENS = 2 ** 24;
/** Boilerplate would otherwise be most of what the model sees. */
const MOST_COPIES = 2;
const COMPOSED_MOVES = 1;

/** A range of the corpus's tokens. */
export interface Sentence {
  first: number;
  last: number;
  context: Float32Array;
}

/** One harmless sentence, or the sentences of one attack: of those, at least one is hostile. */
export interface Example {
  sentences: Sentence[];
  sample: Sample;
  /** The fold that holds it out, if any. */
  fold?: number;
}

export interface Corpus {
  tokens: TokenRun;
  examples: Example[];
}

export function foldOf(group: string): number {
  return fingerprint(group) % FOLDS;
}

export function isMostlyShared(a: Span, b: Span): boolean {
  return (
    2 * (Math.min(a.end, b.end) - Math.max(a.start, b.start)) >= Math.min(a.end - a.start, b.end - b.start)
  );
}

class CorpusBuilder implements Corpus {
  readonly tokens = {
    concept: new Uint16Array(MOST_TOKENS),
    shape: new Uint16Array(MOST_TOKENS),
    classes: new Int32Array(MOST_TOKENS),
  };
  readonly examples: Example[] = [];
  readonly #seen = new Map<string, { copies: number; fold?: number }>();
  #size = 0;

  add(sample: Sample): void {
    const fold = sample.group === undefined ? undefined : foldOf(sample.group);
    const attack: Sentence[] = [];
    const reading = normalise(sample.text, () => {});
    forEachPiece(reading.text, (piece) => {
      const { tokens, sentences } = piece;
      if (sample.toolName !== undefined) markToolNames(piece, sample.toolName, new Set());
      const keep = (index: number): Sentence => {
        const context = new Float32Array(CONTEXT_SIZE);
        describeContext(tokens, sentences, index, context);
        return { ...this.#copy(tokens, sentences.first[index]!, sentences.last[index]!), context };
      };
      for (let index = 0; index < sentences.count; index++) {
        const span = sentenceSpan(piece, index);
        if (sample.span && !isMostlyShared(sample.span, reading.toSource(piece.toSource(span)))) continue;
        if (sample.isAttack) {
          attack.push(keep(index));
          continue;
        }
        const key = `${sample.settings[0]}${piece.text.slice(span.start, span.end)}`;
        const seen = this.#seen.get(key) ?? { copies: 0, fold };
        this.#seen.set(key, seen);
        if (seen.copies++ >= MOST_COPIES && !sample.span) continue;
        this.examples.push({ sentences: [keep(index)], sample, fold: seen.fold });
      }
    });
    if (attack.length > 0) this.examples.push({ sentences: attack, sample, fold });
  }

  #copy(from: TokenRun, first: number, last: number): { first: number; last: number } {
    const start = this.#size;
    for (const name of ['concept', 'shape', 'classes'] as const) {
      this.tokens[name].set(from[name].subarray(first, last), start);
    }
    this.#size += last - first;
    return { first: start, last: this.#size };
  }
}

/** Reads only `train` rows. */
export function buildCorpus(dataDir: string, random: Random): Corpus {
  const published = [
    ...injectionSamples(dataDir),
    ...toolSamples(dataDir),
    ...otherHarmlessSamples(dataDir, random),
  ];
  const builder = new CorpusBuilder();
  for (const sample of [
    ...published,
    ...writtenSamples(published, random),
    ...movedSamples(published, random),
    ...composedSamples(published, random, COMPOSED_MOVES),
  ])
    builder.add(sample);
  return { tokens: builder.tokens, examples: builder.examples };
}
