import { Aahar } from '@ojas/aahar';
import { type Measure, median, type Suite, sampleMeasure, timeRounds } from '@ojas/bench';
import { type ContextItem, pick, type Random, shuffled } from '@ojas/core';
import MiniSearch from 'minisearch';
import { readRetrievalSets } from '../context/retrieval-sets.js';

const SMALL = 1000;
const LARGE = 10_000;
const TOKEN_BUDGET = 8000;

function search(items: readonly ContextItem[], query: string): unknown {
  const index = new MiniSearch<ContextItem>({ fields: ['title', 'content'] });
  index.addAll(items);
  return index.search(query);
}

const TOPICS = ['refunds', 'shipping', 'invoices', 'passwords'];
/** So short that the cost for each item outweighs the cost for each word. */
const oneLiner = (index: number): string =>
  `Passage ${index} about ${TOPICS[index % TOPICS.length]} and the policy for order ${7 * index} in region ${index % 50}.`;

function generated(contentOf: (index: number) => string): ContextItem[] {
  return Array.from({ length: LARGE }, (_, index) => ({ id: String(index), content: contentOf(index) }));
}

async function compare(
  kind: string,
  large: readonly ContextItem[],
  query: string,
  random: Random,
  barred = true,
): Promise<Measure[]> {
  const tenths = Array.from({ length: LARGE / SMALL }, (_, at) => large.slice(at * SMALL, (at + 1) * SMALL));
  const filter = (items: readonly ContextItem[]): unknown =>
    new Aahar({ tokenBudget: TOKEN_BUDGET }).filter(items, { query });
  const rounds = await timeRounds(
    {
      small: () => tenths.map(filter),
      large: () => filter(large),
      miniSearch: () => tenths.map((items) => search(items, query)),
    },
    { rounds: 9, warmUpRounds: 2 },
  );
  const measure = (
    name: string,
    read: (round: (typeof rounds)[0]) => number,
    unit: string,
    atMost?: number,
  ): Measure =>
    sampleMeasure(`${kind}: ${name}`, rounds.map(read), median, random, {
      unit,
      bar: barred && atMost !== undefined ? { atMost } : undefined,
    });
  return [
    measure('filtering 1,000', ({ small }) => small / tenths.length, 'ms'),
    measure('MiniSearch on 1,000', ({ miniSearch }) => miniSearch / tenths.length, 'ms'),
    measure("our time over MiniSearch's", ({ small, miniSearch }) => small / miniSearch, 'times', 1),
    measure('10,000 over 1,000', (round) => (tenths.length * round.large) / round.small, 'times', 12),
  ];
}

export const suite: Suite = {
  name: 'aahar-speed',
  method:
    `A new context filter reads, ranks, de-duplicates and packs distinct passages drawn at random from the retrieval sets into ${TOKEN_BUDGET} tokens, with the default estimator. ` +
    'The same is done with one-line passages from a template, and with two-word labels, which are not passages and have no bar. ' +
    'MiniSearch 7.2.0, with its defaults, indexes the same passages and searches them once. Contenders take turns, and ratios are medians over rounds. ' +
    'The small pile is each tenth of the large one in turn, so both meet the same text. Stems are remembered between calls, as they are in a running process.',
  async run(context) {
    const { random } = context;
    const questions = readRetrievalSets(context.dataDir(), 'all').flatMap(({ rows }) => rows);
    const distinct = new Map(
      questions.flatMap(({ passages }) => passages.map(({ text, title }) => [text, title])),
    );
    const large = shuffled([...distinct], random)
      .slice(0, LARGE)
      .map(([content, title], index) => ({ id: String(index), title, content }));
    if (large.length < LARGE) throw new Error(`The data holds only ${large.length} distinct passages.`);
    const { query } = pick(
      questions.filter(({ passages }) => passages.some(({ title }) => title)),
      random,
    );
    return [
      ...(await compare('Passages', large, query, random)),
      ...(await compare('Templated lines', generated(oneLiner), 'refund policy in region 7', random)),
      ...(await compare(
        'Labels',
        generated((index) => `item ${index}`),
        'item 7',
        random,
        false,
      )),
    ];
  },
};
