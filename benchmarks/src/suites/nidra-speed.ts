import { type Measure, median, type Suite, sampleMeasure, timeRounds } from '@ojas/bench';
import { isStopWord, type Random, shuffled, stem } from '@ojas/core';
import { Nidra } from '@ojas/nidra';
import MiniSearch from 'minisearch';
import { readChats } from '../memory/chats.js';

const MEMORIES = 100_000;
const WORDS_PER_PIECE = 8;
const QUERIES = 20;
const AUDIT_SIZES = { small: 2000, large: 20_000 };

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
  texts: readonly string[],
  queries: readonly string[],
  random: Random,
): Promise<Measure[]> {
  const nidra = await filled(texts);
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

async function auditMeasures(texts: readonly string[], random: Random): Promise<Measure[]> {
  const small = await filled(texts.slice(0, AUDIT_SIZES.small));
  const large = await filled(texts.slice(0, AUDIT_SIZES.large));
  const times = AUDIT_SIZES.large / AUDIT_SIZES.small;
  const rounds = await timeRounds(
    {
      // Both then run for about as long, so that a busy machine slows them alike.
      small: () => Promise.all(Array.from({ length: times }, () => small.audit())),
      large: () => large.audit(),
    },
    { rounds: 3, warmUpRounds: 0 },
  );
  const exponents = rounds.map((round) => 1 + Math.log(round.large / round.small) / Math.log(times));
  return [
    sampleMeasure(
      'Audit of 20,000 memories',
      rounds.map((round) => round.large),
      median,
      random,
      { unit: 'ms' },
    ),
    sampleMeasure('Audit time grows as size to the power', exponents, median, random, {
      bar: { atMost: 1.3 },
    }),
  ];
}

export const suite: Suite = {
  name: 'nidra-speed',
  method:
    'Memories of 16 words are spliced from BEAM chats, and the queries are its questions. MiniSearch gets the ' +
    'same stop words and stemmer, which makes it faster than its defaults. The audit is timed at 2,000 and ' +
    '20,000 memories: a power of 1 is linear, and 2 is quadratic.',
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
    return [...(await recallMeasures(texts, queries, random)), ...(await auditMeasures(texts, random))];
  },
};
