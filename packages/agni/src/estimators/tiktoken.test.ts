import { createRequire } from 'node:module';
import { expect, it, vi } from 'vitest';
import { createTiktokenEstimator, type TiktokenEncoding } from './tiktoken.js';

vi.mock('node:module', async (original) => ({
  createRequire: vi.fn((await original<typeof import('node:module')>()).createRequire),
}));

it('counts exactly, and takes a special token for text', () => {
  const count = createTiktokenEstimator();
  expect(['', 'hello world', '<|endoftext|>'].map(count)).toEqual([0, 2, 7]);
});

it('uses the encoding that is named', () => {
  const text = '港口的管理员每天晚上都会记录所有进港的船只';
  expect(createTiktokenEstimator('cl100k_base')(text)).toBeGreaterThan(
    createTiktokenEstimator('o200k_base')(text),
  );
  expect(() => createTiktokenEstimator('../main' as TiktokenEncoding)).toThrow('must be one of "o200k_base"');
});

it('says what to install when the peer is missing', () => {
  vi.mocked(createRequire).mockImplementationOnce(() => {
    throw new Error('Cannot find module');
  });
  expect(() => createTiktokenEstimator()).toThrow('npm install gpt-tokenizer');
});
