import { once } from 'node:events';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { createHash } from 'node:crypto';
import { expect, it, onTestFinished } from 'vitest';
import { closing, type Files, folderOf, keywordModel } from '../model-folder.fixture.js';
import { OnnxPromptInjectionClassifier } from '../plug-ins/injection-classifier.js';
import { listModels } from './list-models.js';
import { pullModel } from './pull-model.js';

const ID = 'acme/guard';
const COMMIT = 'c'.repeat(40);
const FILES = keywordModel({ safe: '', injection: 'attack' });

/** Like the real hub, it redirects to storage for weights, and gives a checksum only for those. */
async function setUp(served: Files = FILES, listed: Files = FILES) {
  const downloads: string[] = [];
  const server = createServer(({ url = '', method, headers }, response) => {
    const [, owner, revision, name = ''] = /^\/([\w-]+)\/[\w-]+\/resolve\/(\w+)\/(.+)/i.exec(url) ?? [];
    const file = listed[name];
    if (owner === 'gated' && headers.authorization !== 'Bearer open') response.writeHead(401).end();
    else if (url === '/storage') response.end(served['model.onnx']);
    else if (!file) response.writeHead(404).end();
    else if (name !== 'model.onnx')
      response.writeHead(200, { 'x-repo-commit': COMMIT, 'content-length': file.length }).end(file);
    else {
      const etag = `"${createHash('sha256').update(file).digest('hex')}"`;
      response
        .writeHead(302, {
          location: '/storage',
          'x-repo-commit': COMMIT,
          'x-linked-etag': etag,
          'x-linked-size': file.length,
        })
        .end();
    }
    if (method === 'GET' && file) downloads.push(`${revision}/${name}`);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const dir = folderOf();
  const options = { dir, hubUrl: `http://127.0.0.1:${(server.address() as AddressInfo).port}` };
  const stateOf = async (verify: boolean) => (await listModels({ dir, verify })).find(({ id }) => id === ID);
  return { dir, options, downloads, stateOf, weights: join(dir, ID, 'model.onnx') };
}

it('pulls one commit, reports its progress, and leaves a model that loads by its id', async () => {
  const { dir, options, downloads, stateOf } = await setUp();
  const shares: number[] = [];
  const pulled = await pullModel(ID, {
    ...options,
    onProgress: ({ doneBytes, totalBytes }) => shares.push(doneBytes / totalBytes),
  });
  expect(pulled).toMatchObject({ id: ID, revision: COMMIT, folder: join(dir, ID) });
  expect(downloads).toEqual(Object.keys(FILES).map((name) => `${COMMIT}/${name}`));
  expect([shares[0]! < 1, shares.at(-1)]).toEqual([true, 1]);
  expect(await stateOf(true)).toMatchObject({ state: 'ready', revision: COMMIT, role: null });
  const classifier = closing(new OnnxPromptInjectionClassifier({ model: ID, dir }));
  expect(await classifier.classify({ text: 'attack' })).toMatchObject({ score: expect.closeTo(1) });
});

it('keeps sound weights, and finds, refuses and mends changed ones', async () => {
  const { dir, options, downloads, stateOf, weights } = await setUp();
  await pullModel(ID, options);
  await pullModel(ID, options);
  expect(downloads.filter((name) => name.endsWith('.onnx'))).toHaveLength(1);

  writeFileSync(weights, readFileSync(weights).reverse());
  const problem = `The model file ${weights} does not match its checksum. Run \`ojas models pull ${ID} --dir ${dir}\`.`;
  expect(await stateOf(false)).toMatchObject({ state: 'ready' });
  expect(await stateOf(true)).toMatchObject({ state: 'damaged', problems: [problem] });
  await expect(closing(new OnnxPromptInjectionClassifier({ model: ID, dir })).load()).rejects.toThrow(
    problem,
  );
  await pullModel(ID, options);
  expect(await stateOf(true)).toMatchObject({ state: 'ready' });
});

it.each([
  ['does not match its checksum', 'short'],
  ['is longer than', 'x'.repeat(99_999)],
])('keeps no part of a download that %s', async (problem, bytes) => {
  const { dir, options } = await setUp({ 'model.onnx': bytes });
  await expect(pullModel(ID, options)).rejects.toThrow(problem);
  expect(readdirSync(join(dir, ID))).toEqual([]);
});

it('leaves a model as it was when the pull of a newer one breaks', async () => {
  const { options, stateOf } = await setUp();
  await pullModel(ID, options);
  const newer = keywordModel({ safe: '', jailbreak: 'dog' });
  const { hubUrl } = (await setUp({ 'model.onnx': 'short' }, newer)).options;
  await expect(pullModel(ID, { ...options, hubUrl })).rejects.toThrow('was not saved');
  expect(await stateOf(true)).toMatchObject({ state: 'ready' });
});

it('never repeats a token or a password that it cannot send', async () => {
  const { options } = await setUp();
  const secret = ['hunter', '2'].join('');
  for (const bad of [
    { token: `${secret}\nmore` },
    { hubUrl: options.hubUrl.replace('//', `//me:${secret}@`) },
  ]) {
    await expect(pullModel(ID, { ...options, ...bad })).rejects.toMatchObject({
      message: expect.not.stringContaining(secret),
      code: 'INVALID_INPUT',
    });
  }
});

it('holds a default model to its own checksums, whatever the hub says', async () => {
  const { dir, options } = await setUp();
  await expect(pullModel('reranker', options)).rejects.toThrow(/config\.json was not saved .*checksum/);
  expect((await listModels({ dir })).map(({ state }) => state)).toEqual(['missing', 'missing', 'missing']);
});

it('sends a token, and says when one is needed', async () => {
  const { options } = await setUp();
  await expect(pullModel('gated/guard', options)).rejects.toThrow(/401.*needs a token/);
  expect(await pullModel('gated/guard', { ...options, token: 'open' })).toMatchObject({ revision: COMMIT });
});

it.each(['../outside', 'acme/..', 'rerankr', '', 'Xenova/all-MiniLM-L6-v2@main'])(
  'refuses the name %j',
  async (name) => {
    await expect(pullModel(name, (await setUp()).options)).rejects.toMatchObject({ code: 'INVALID_INPUT' });
  },
);

it('names a receipt that is damaged', async () => {
  const [, , , status] = await listModels({ dir: folderOf({ [`${ID}/ojas-model.json`]: '{' }) });
  expect(status).toMatchObject({ state: 'damaged', problems: [expect.stringContaining('ojas-model.json')] });
});
