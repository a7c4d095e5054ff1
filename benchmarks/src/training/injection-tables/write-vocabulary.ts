// node write-vocabulary.js words.json, where distil-words.py wrote the file.
import { readFileSync } from 'node:fs';
import {
  addWord,
  FIRST_WORD,
  forEachListedWord,
  hashWord,
  STEM_LETTERS,
  stemHash,
  VECTOR_SCALE,
  WORD_SLOTS,
} from '@ojas/raksha/training';
import { base64Constant, writeGenerated } from './write-generated.js';

const PROGRAM = 'injection-tables/write-vocabulary.ts';
/** A fuller table makes every unknown word slow to look up. */
const MOST_LOAD = 0.76;
/** About this many words at the head of the list are English. */
const ENGLISH_WORDS = 27_000;

const { words, vectors } = JSON.parse(readFileSync(process.argv[2] ?? '', 'utf8')) as {
  words: [word: string, concept: number][];
  vectors: number[][];
};

const stems = new Map<number, { concept: number; words: number }>();
const table = new Int32Array(WORD_SLOTS);
const concepts = new Map(words);
const ranks = new Map(words.map(([word], rank) => [word, rank]));
for (const [word, concept] of words.slice(0, vectors.length))
  addWord(table, hashWord(word), FIRST_WORD + concept);

// The lexicon knows better than the embedding what "veuillez" means: a listed word that is not a concept
// itself stands for the first word of its class. The words that discuss attacks have no common meaning.
const leaders = new Map<string, number | undefined>([['discuss', undefined]]);
forEachListedWord((word, name) => {
  const wordClass = name === 'dismissLast' ? 'dismiss' : name;
  if (!leaders.has(wordClass)) leaders.set(wordClass, concepts.get(word));
  const leader = leaders.get(wordClass);
  const isKnownEnglish = /^[a-z']+$/.test(word) && (ranks.get(word) ?? Infinity) < ENGLISH_WORDS;
  if (leader !== undefined && !isKnownEnglish) addWord(table, hashWord(word), FIRST_WORD + leader);
});

for (const [word, concept] of words) {
  addWord(table, hashWord(word), FIRST_WORD + concept);
  if (word.length <= STEM_LETTERS) continue;
  const hash = stemHash(hashWord(word.slice(0, STEM_LETTERS)));
  const stem = stems.get(hash) ?? { concept, words: 0 };
  stems.set(hash, { ...stem, words: stem.words + 1 });
}
const room = Math.floor(WORD_SLOTS * MOST_LOAD) - table.filter(Boolean).length;
const mostFertile = [...stems].sort(([, a], [, b]) => b.words - a.words).slice(0, room);
for (const [hash, { concept }] of mostFertile) addWord(table, hash, FIRST_WORD + concept);

const bytes = Int8Array.from(vectors.flat(), (value) =>
  Math.max(-127, Math.min(127, Math.round(value / VECTOR_SCALE))),
);
writeGenerated('tokens/vocabulary', PROGRAM, [base64Constant('WORD_TABLE', table)]);
writeGenerated('model/vectors', PROGRAM, [base64Constant('WORD_VECTORS', bytes)]);
