import { cpSync } from 'node:fs';
import { expect, it } from 'vitest';
import { closing, folderOf, keywordModel } from '../model-folder.fixture.js';
import { OnnxEmbedder } from './embedder.js';

const AXES = { x: 'cat', y: 'dog' };

it('gives the mean of the tokens at length 1, after the prefix for the role', async () => {
  const embedder = closing(
    new OnnxEmbedder({ model: folderOf(keywordModel(AXES, { perToken: true })), queryPrefix: 'dog ' }),
  );
  const vectors = [
    ...(await embedder.embed(['cat cat cat dog dog dog dog', ''], 'passage')),
    ...(await embedder.embed([''], 'query')),
  ];
  expect(vectors.flatMap((vector) => [...vector])).toEqual(
    [0.6, 0.8, 0, 0, 0, 1].map((value) => expect.closeTo(value)),
  );
});

it('takes another name for any setting that changes its vectors', () => {
  const policies = [{}, { pooling: 'first' }, { passagePrefix: 'p: ' }, { model: './own' }] as const;
  expect(new Set(policies.map((policy) => new OnnxEmbedder(policy).model)).size).toBe(policies.length);
  expect(new OnnxEmbedder({ dir: 'elsewhere' }).model).toBe(new OnnxEmbedder().model);
});

it('takes another name when the files of its folder are replaced, and never loads them under the old one', async () => {
  const model = folderOf(keywordModel(AXES, { perToken: true }));
  const before = closing(new OnnxEmbedder({ model }));
  expect(new OnnxEmbedder({ model }).model).toBe(before.model);
  cpSync(folderOf(keywordModel({ x: 'dog', y: 'cat' }, { perToken: true })), model, { recursive: true });
  expect(new OnnxEmbedder({ model }).model).not.toBe(before.model);
  await expect(before.load()).rejects.toThrow('does not match its checksum');
});

it('refuses a classifier', async () => {
  const embedder = closing(new OnnxEmbedder({ model: folderOf(keywordModel(AXES)) }));
  await expect(embedder.embed(['cat'], 'query')).rejects.toThrow('is not that of an embedding model');
});
