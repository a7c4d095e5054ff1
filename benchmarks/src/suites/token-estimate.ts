import { type Measure, median, type Suite, sampleMeasure, timeRounds } from '@ojas/bench';
import { charBasedTokenEstimator, defaultTokenEstimator, mean, type TokenEstimator } from '@ojas/core';
import { clearMergeCache, countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { readCorpus } from '../tokens/corpus.js';

const TEXTS_PER_KIND = 300;
const BAR = { atMost: 0.15 };
const KINDS_WITH_A_BAR = new Set([
  'English prose',
  'Python functions',
  'Source files and shell output',
  'JSON tool results',
  'JSON full of UUIDs',
  'Chinese',
]);

const o200k: TokenEstimator = (text) => countTokens(text, { disallowedSpecial: new Set() });

export const suite: Suite = {
  name: 'token-estimate',
  method:
    'The error of the default token estimator against o200k_base (gpt-tokenizer), beside that of four characters ' +
    'a token. Each figure is the mean absolute error of single texts of 100 to 4,000 characters, so errors do ' +
    'not cancel. The texts are dev rows; the estimator was fitted to train rows of the same sources, so expect ' +
    'more error on other text, and with other tokenisers. UUIDs and base64 are generated.',
  async run(context) {
    const { random } = context;
    const corpus = readCorpus(context.dataDir(), 'dev', TEXTS_PER_KIND, random);
    const errors = Object.entries(corpus).flatMap(([kind, texts]): Measure[] => {
      const truths = texts.map(o200k);
      const errorOf = (name: string, estimate: TokenEstimator, bar?: Measure['bar']): Measure => {
        const misses = texts.map((text, index) => Math.abs(estimate(text) / (truths[index] as number) - 1));
        return sampleMeasure(`${kind}: ${name}`, misses, mean, random, { unit: 'share', bar });
      };
      return [
        errorOf('error', defaultTokenEstimator, KINDS_WITH_A_BAR.has(kind) ? BAR : undefined),
        errorOf('error of length / 4', charBasedTokenEstimator),
      ];
    });

    const texts = Object.values(corpus).flat();
    const rounds = await timeRounds(
      {
        estimator: () => texts.map((text) => defaultTokenEstimator(text)),
        tokeniser() {
          // Its cache would otherwise hold the answers from the round before.
          clearMergeCache();
          return texts.map(o200k);
        },
      },
      { rounds: 7, warmUpRounds: 1 },
    );
    const speedUps = rounds.map(({ estimator, tokeniser }) => tokeniser / estimator);
    return [
      ...errors,
      sampleMeasure('Speed against gpt-tokenizer', speedUps, median, random, { unit: 'times' }),
    ];
  },
};
