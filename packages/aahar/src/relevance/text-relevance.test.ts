import { describe, expect, it } from 'vitest';
import { idsOf, itemsOf, reasonsOf, setUp } from '../aahar.fixture.js';

const filter = (query: string, items: Parameters<typeof itemsOf>[0]) =>
  setUp().aahar.filter(itemsOf(items), { query });

describe('ranking by a query', () => {
  it.each([
    ['other forms of a word', 'connecting printers', 'Connect the printer first.', 'Water the ferns.'],
    ['the words of an identifier', 'retry policy', 'class RetryPolicy {}', 'Water the ferns.'],
    ['a late typo', 'kubernets', 'Kubernetes restarts it.', 'Water the ferns.'],
    ['Chinese', '长城有多长', '长城全长两万多公里。', '今天下雨了。'],
    ['Russian endings', 'столица Перу', 'Столицей стала Лима.', 'Сегодня дождь.'],
  ])('matches %s', (_, query, hit, miss) => {
    const selection = filter(query, { miss, hit });
    expect([idsOf(selection.items), reasonsOf(selection)]).toEqual([['hit'], { miss: 'off_topic' }]);
  });

  it('prefers the words of the query side by side', () => {
    const { items } = filter('solar panel', {
      apart:
        'Solar flares worried the crew, pilots, cooks, clerks, guards, nurses, miners, bakers, tailors, judges, poets and the panel.',
      close:
        'Hail, wind, frost, dust, moss, salt, soot, sand, ash, ice, snow, rain and fog wear a solar panel.',
    });
    expect(idsOf(items)).toEqual(['close', 'apart']);
  });

  const films = {
    rival: { title: 'Dry Season', content: 'Dry Season is a film whose director was born abroad.' },
    town: { title: 'Quellmark', content: 'Quellmark lies beside a cold lake.' },
    soup: { title: 'Leek soup', content: 'Simmer leeks in stock.' },
    person: { title: 'Odile Varnek', content: 'Odile Varnek, a painter too, was born in Quellmark.' },
    film: { title: 'Salt Orchard (film)', content: 'Salt Orchard is a film by the director Odile Varnek.' },
  };
  const question = 'Where was the director of the film Salt Orchard born?';

  it('follows names from the best passage, past one that shares more words', () => {
    const selection = filter(question, films);
    expect(idsOf(selection.items).slice(0, 2).sort()).toEqual(['film', 'person']);
    expect(reasonsOf(selection)).toEqual({ soup: 'off_topic' });
  });

  it('follows them without titles too', () => {
    const untitled = Object.fromEntries(Object.entries(films).map(([id, { content }]) => [id, content]));
    expect(idsOf(filter(question, untitled).items).slice(0, 2).sort()).toEqual(['film', 'person']);
  });

  it('prefers a passage that covers the rest of the query to more of the same', () => {
    const { items } = filter('basalt density, granite hardness', {
      first: 'Basalt density is high, and basalt density varies.',
      again: 'Basalt density surveys exist.',
      more: 'Basalt density tables differ.',
      rest: 'Old mills, kerbs and steps were built for the hardness of their stone.',
    });
    expect(idsOf(items)[0]).toBe('rest');
  });

  it.each(['Summarise the following documents', 'zebra', ' '])(
    'drops nothing for "%s", which names no topic here',
    (query) => {
      expect(filter(query, { a: 'This document is on tides.', b: 'Ferns like shade.' }).omitted).toEqual([]);
    },
  );
});

describe("ranking with the caller's scores", () => {
  it('fuses them with the query, and keeps what the caller vouches for', () => {
    const { items } = filter('Lisbon tram fares', {
      scored: { content: 'Public transport is cheap there.', relevanceScore: 0.9 },
      both: { content: 'Tram fares in Lisbon rose.', relevanceScore: 0.8 },
      weak: { content: 'A tram is a vehicle.', relevanceScore: 0.4 },
    });
    expect(idsOf(items)).toEqual(['both', 'weak', 'scored']);
  });

  it('treats a score under the threshold as final', () => {
    const selection = filter('tram fares', { exact: { content: 'Tram fares.', relevanceScore: 0.1 } });
    expect(reasonsOf(selection)).toEqual({ exact: 'below_threshold' });
  });
});

it('keeps the line whose identifier matches the query when it cuts code', () => {
  const lines = Array.from({ length: 200 }, (_, at) => `const ${at === 120 ? 'retryPolicy' : `v${at}`} = 1;`);
  const { items } = setUp({ tokenBudget: 150 }).aahar.filter(itemsOf({ code: lines.join('\n') }), {
    query: 'retry policy',
  });
  expect(items[0]?.content).toContain('retryPolicy');
});
