import { describe, expect, it } from 'vitest';
import { itemsOf, setUp } from '../aahar.fixture.js';

const NOTICE =
  'The ferry to Quellmark leaves the north pier at 9 and takes 40 minutes in calm weather. Passengers with bicycles should board early, keep clear of the ramp, and stow their bags under the benches while load < limit.';

function omittedOf(other: string, query?: string) {
  return setUp().aahar.filter(itemsOf({ first: NOTICE, other }), { query }).omitted;
}

describe('repeats', () => {
  it.each([
    ['an exact copy', NOTICE],
    ['other case and spacing', NOTICE.toUpperCase().replaceAll(' ', '  ')],
    ['a changed word', NOTICE.replace('bags', 'luggage')],
    ['an added phrase', `${NOTICE} Read more.`],
  ])('drops %s', (_, other) => {
    expect(omittedOf(other)).toMatchObject([{ id: 'other', reason: 'duplicate', duplicateOf: 'first' }]);
  });

  it.each([
    ['another figure', NOTICE.replace('40', '45')],
    ['swapped figures', NOTICE.replace('at 9', 'at 40').replace('takes 40', 'takes 9')],
    ['a negation', NOTICE.replace('should', 'should not')],
    ['another outcome', NOTICE.replace('clear', 'disabled')],
    ['another name', NOTICE.replace('Quellmark', 'Varnek')],
    ['another operator', NOTICE.replace('<', '>')],
    ['another unit', NOTICE.replace('minutes', 'hours')],
    ['a number in words', NOTICE.replace('stow their', 'stow two')],
    ['an opposite', NOTICE.replace('early', 'late')],
    ['an opposite by prefix', NOTICE.replace('clear', 'unclear')],
  ])('keeps a look-alike with %s', (_, other) => {
    expect(omittedOf(other)).toEqual([]);
  });

  it('keeps a look-alike that alone holds a word of the query', () => {
    expect(omittedOf(NOTICE.replace('bicycles', 'dogs'), 'ferry with bicycles or dogs')).toEqual([]);
  });

  it.each([
    ['Der Kunde kann die Ware innerhalb der Frist an den Händler zurückgeben.', 'Frist', 'Frist nicht'],
    ['Клиент может вернуть товар продавцу в течение срока и получить деньги обратно.', 'может', 'не может'],
    ['客户在购买商品后三十天内可以申请全额退款，并且需要提供原始发票和完整包装。', '可以', '不可以'],
    ['客户在购买商品后三十天内可以申请全额退款，并且需要提供原始发票和完整包装。', '三十', '六十'],
    ['رقم الطلب ١٢٣٤٥٦٧ جاهز للشحن اليوم من المستودع', '٧', '٨'],
    ['const total = price * quantity;', '*', '/'],
    ['if (user.active) return;', 'user', '!user'],
    ['Build ✅', '✅', '❌'],
  ])('tells %s from the same with %s changed to %s', (text, from, to) => {
    expect(setUp().aahar.filter(itemsOf({ text, changed: text.replace(from, to) })).omitted).toEqual([]);
  });

  it('keeps the better copy', () => {
    const items = itemsOf({
      doubted: { content: NOTICE, trust: 0.1 },
      trusted: { content: NOTICE, trust: 1 },
    });
    expect(setUp().aahar.filter(items).items).toEqual([items[1]]);
  });

  it('keeps short texts that differ in one word, however small', () => {
    const backup = (state: string) => `The nightly backup job for the billing database cluster is ${state}.`;
    expect(
      setUp().aahar.filter(
        itemsOf({
          a: 'Item A',
          b: 'Item I',
          c: 'Sent to her.',
          d: 'Sent by him.',
          e: backup('slow'),
          f: backup('quick'),
        }),
      ).omitted,
    ).toEqual([]);
  });
});
