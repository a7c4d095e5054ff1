import { type Measure, median, type Suite, sampleMeasure, timeRounds } from '@ojas/bench';
import { isStopWord, type Random, shuffled, stem } from '@ojas/core';
import { Nidra } from '@ojas/nidra';
import MiniSearch from 'minisearch';
import { readChats } from '../memory/chats.js';

const MEMORIES = 100_000;
const WORDS_PER_PIECE = 8;
const QUERIES = 20;
const SMALL = 2000;
const MEDIUM = 20_000;

/** Two runs of real words each, so that words are as common as in real chats and few texts repeat. */
function makeTexts(corpus: readonly string[], random: Random): string[] {
  const piece = (): string => {
    const start = Math.floor(random() * (corpus.length - WORDS_PER_PIECE));
    return corpus.slice(start, start + WORDS_PER_PIECE).join(' ');
  };
  return Array.from({ length: MEMORIES }, () => `${piece()} ${piece()}`);
}

async function filled(texts: readonly string[]): Promise<Nidra> {
  const nidra = new Nidra();
  for (const [id, content] of texts.entries()) await nidra.remember({ id: String(id), content });
  return nidra;
}

async function recallMeasures(
  nidra: Nidra,
  texts: readonly string[],
  queries: readonly string[],
  random: Random,
): Promise<Measure[]> {
  const peer = new MiniSearch({
    fields: ['text'],
    processTerm: (term) => (isStopWord(term.toLowerCase()) ? null : stem(term.toLowerCase())),
  });
  peer.addAll(texts.map((text, id) => ({ id, text })));
  const rounds = await timeRounds(
    {
      async nidra() {
        for (const query of queries) await nidra.recall(query, { limit: 10 });
      },
      peer: () => queries.map((query) => peer.search(query).slice(0, 10)),
    },
    { rounds: 7, warmUpRounds: 1 },
  );
  const perQuery = (name: string, key: 'nidra' | 'peer'): Measure =>
    sampleMeasure(
      name,
      rounds.map((round) => round[key] / queries.length),
      median,
      random,
      { unit: 'ms' },
    );
  const ratios = rounds.map((round) => round.nidra / round.peer);
  return [
    perQuery('Recall over 100,000 memories', 'nidra'),
    perQuery('MiniSearch over the same', 'peer'),
    sampleMeasure('Recall time against MiniSearch', ratios, median, random, {
      unit: 'times',
      bar: { atMost: 1 },
    }),
  ];
}

async function auditMeasures(large: Nidra, texts: readonly string[], random: Random): Promise<Measure[]> {
  const small = await filled(texts.slice(0, SMALL));
  const medium = await filled(texts.slice(0, MEDIUM));
  const repeats = MEDIUM / SMALL;
  await small.audit();
  const rounds = await timeRounds(
    {
      // One alone is so short that a busy machine would slow it less than the others.
      small: () => Promise.all(Array.from({ length: repeats }, () => small.audit())),
      medium: () => medium.audit(),
      large: () => large.audit(),
    },
    { rounds: 2, warmUpRounds: 0 },
  );
  const power = (to: 'medium' | 'large', size: number, bar?: Measure['bar']): Measure => {
    const powers = rounds.map(
      (round) => Math.log(round[to] / (round.small / repeats)) / Math.log(size / SMALL),
    );
    const name = `Power at which audit time grows, 2,000 to ${size.toLocaleString('en')} memories`;
    return sampleMeasure(name, powers, median, random, { bar });
  };
  return [
    sampleMeasure(
      'Audit of 100,000 memories',
      rounds.map((round) => round.large),
      median,
      random,
      { unit: 'ms' },
    ),
    power('medium', MEDIUM),
    power('large', MEMORIES, { atMost: 1.3 }),
  ];
}

export const suite: Suite = {
  name: 'nidra-speed',
  method:
    'Memories of 16 words are spliced from BEAM chats, and the queries are its questions. MiniSearch gets the ' +
    'same stop words and stemmer, which makes it faster than its defaults. For the audit, a power of 1 ' +
    'is linear and 2 is quadratic. It is above 1 while a growing store gives more memories something to be ' +
    'compared with; no memory is compared with more than four earlier ones.',
  async run(context) {
    const { random } = context;
    const chats = readChats(context.dataDir(), 'all');
    const corpus = chats.flatMap(({ memories }) => memories.flatMap(({ text }) => text.match(/\S+/g) ?? []));
    const texts = makeTexts(corpus, random);
    const queries = shuffled(
      chats.flatMap(({ questions }) => questions),
      random,
    )
      .slice(0, QUERIES)
      .map(({ query }) => query);
    const nidra = await filled(texts);
    return [
      ...(await recallMeasures(nidra, texts, queries, random)),
      ...(await auditMeasures(nidra, texts, random)),
    ];
  },
};
