import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { CELL_COUNT } from './pair-model.js';
import { charBasedTokenEstimator, defaultTokenEstimator } from './token-estimator.js';
import { TOKEN_WEIGHTS_BASE64 } from './weights.generated.js';

describe('defaultTokenEstimator', () => {
  // The counts are o200k_base's.
  it.each([
    [
      'prose',
      'The harbour master kept a list of every ship that came in after dark, and each morning she read it aloud to the clerks, who wrote down what was owed.',
      34,
    ],
    [
      'code',
      'export function total(rows) {\n  let sum = 0;\n  for (const row of rows) {\n    if (row.paid) sum += row.amount * 1.2;\n  }\n  return sum;\n}\n',
      46,
    ],
    [
      'UUIDs',
      '[{"id":"3f2b8c1e-9a47-4d06-b5e1-7c0d92fa6e38","owner":"c81d4e2e-bcf2-41e6-869b-7df92533d2db"}]',
      64,
    ],
    [
      'Chinese',
      '港口的管理员每天晚上都会记录所有进港的船只，第二天早上再把名单交给办公室，由工作人员计算应缴的费用。',
      33,
    ],
    [
      'Russian',
      'Каждое утро начальник порта читала список кораблей, пришедших ночью, а служащие записывали, сколько они должны.',
      32,
    ],
    [
      'Ukrainian',
      'Щоранку начальниця порту читала список кораблів, які прибули вночі, а службовці записували, скільки вони мають заплатити.',
      40,
    ],
    [
      'Vietnamese',
      'Mỗi buổi sáng, người quản lý bến cảng đọc danh sách những con tàu đã cập bến trong đêm, và các nhân viên ghi lại số tiền phải trả.',
      39,
    ],
    ['emoji', 'Great job 🎉🎉 thanks 👍 see you 😀 ❤️ 🚀 ✅ done 🔥🔥🔥', 20],
  ])('comes close on %s', (_, text, tokens) => {
    expect(Math.abs(defaultTokenEstimator(text) / tokens - 1)).toBeLessThanOrEqual(0.15);
  });

  it('has a weight for every cell', () => {
    expect(Buffer.from(TOKEN_WEIGHTS_BASE64, 'base64')).toHaveLength(CELL_COUNT);
  });

  it('counts only the empty text as nothing', () => {
    expect(['', ' ', 'a', '\ud800'].map((text) => defaultTokenEstimator(text) > 0)).toEqual([
      false,
      true,
      true,
      true,
    ]);
  });

  it('gives a whole number that never falls as text is added', () => {
    const text = fc.string({ unit: 'binary' });
    fc.assert(
      fc.property(text, text, (start, rest) => {
        const whole = defaultTokenEstimator(start + rest);
        return Number.isInteger(whole) && whole >= defaultTokenEstimator(start);
      }),
      { seed: 1 },
    );
  });
});

describe('charBasedTokenEstimator', () => {
  it('rounds a quarter of the length up', () => {
    expect(['', 'abcd', 'abcde'].map(charBasedTokenEstimator)).toEqual([0, 1, 2]);
  });
});
