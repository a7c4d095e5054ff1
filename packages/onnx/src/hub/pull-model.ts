import { createHash, randomUUID } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { mkdir, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { functionSchema, OjasError, parseInput, sum } from '@ojas/core';
import * as z from 'zod';
import { DEFAULT_MODELS, MODEL_ROLES, roleOf } from './default-models.js';
import { fileDigest } from './file-digest.js';
import { HubClient, pullError, reasonOf, type WantedFile, type WantedRelease } from './hub-client.js';
import { dirSchema, RECEIPT } from './models-folder.js';
import { HUB_ID, type ReleaseFile } from './release.js';

export interface PullOptions {
  dir?: string;
  /** A mirror of the Hugging Face hub. */
  hubUrl?: string;
  /** For a private or gated model. */
  token?: string;
  signal?: AbortSignal;
  onProgress?: (progress: { id: string; doneBytes: number; totalBytes: number }) => void;
}

export interface PulledModel {
  id: string;
  revision: string;
  folder: string;
  /** 0 if every file was already there and sound. */
  downloadedBytes: number;
}

const optionsSchema = z.strictObject({
  dir: dirSchema,
  hubUrl: z
    .url({ protocol: /^https?$/, error: 'must be an http or https URL' })
    // Fetch refuses these two as well, but with an error that quotes them.
    .refine((url) => !/^[^/]*\/\/[^/]*@/.test(url), { error: 'must have no user name or password' })
    .default('https://huggingface.co'),
  token: z
    .string()
    .trim()
    .regex(/^[!-~]*$/, { error: 'must be printable ASCII with no spaces' })
    .optional(),
  signal: z.instanceof(AbortSignal).optional(),
  onProgress: functionSchema.optional(),
});

function parseName(name: string): { id: string; ref?: string } {
  const role = MODEL_ROLES.find((each) => each === name);
  const [id = '', ref] = role ? [DEFAULT_MODELS[role].id] : name.split(/@(.+)/);
  if (!HUB_ID.test(id)) {
    const valid = `${MODEL_ROLES.join(', ')}, or a hub id as OWNER/NAME or OWNER/NAME@REVISION`;
    throw new OjasError('INVALID_INPUT', `${JSON.stringify(name)} is not a model. Name ${valid}.`);
  }
  const pinned = roleOf(id);
  if (pinned && ref !== undefined && ref !== DEFAULT_MODELS[pinned].revision) {
    throw new OjasError(
      'INVALID_INPUT',
      `${id} is pinned to ${DEFAULT_MODELS[pinned].revision}. Leave out "@${ref}".`,
    );
  }
  return { id, ref };
}

async function save(
  body: AsyncIterable<Uint8Array>,
  path: string,
  file: WantedFile,
  onBytes: (count: number) => void,
): Promise<ReleaseFile> {
  const hash = createHash('sha256');
  let bytes = 0;
  async function* measured(): AsyncIterable<Uint8Array> {
    for await (const chunk of body) {
      bytes += chunk.length;
      if (file.sha256 && bytes > file.bytes) throw new Error(`it is longer than its ${file.bytes} bytes`);
      hash.update(chunk);
      onBytes(chunk.length);
      yield chunk;
    }
  }
  await mkdir(dirname(path), { recursive: true });
  await pipeline(measured, createWriteStream(path));
  const sha256 = hash.digest('hex');
  if (sha256 !== (file.sha256 ?? sha256)) throw new Error('it does not match its checksum');
  return { name: file.name, bytes, sha256 };
}

async function alreadySaved(path: string, { name, sha256 }: WantedFile): Promise<ReleaseFile | undefined> {
  if (sha256 === undefined || sha256 !== (await fileDigest(path))) return undefined;
  return { name, sha256, bytes: (await stat(path)).size };
}

/**
 * Downloads a model, or mends a damaged copy. `name` is a role, such as `reranker`, or a hub id with an
 * optional `@revision`. Nothing else in Ojas downloads a model.
 */
export async function pullModel(name: string, options: PullOptions = {}): Promise<PulledModel> {
  const { dir, ...access } = parseInput('Pull options', optionsSchema, options);
  const { id, ref = 'main' } = parseName(parseInput('The model to pull', z.string(), name));
  const hub = new HubClient(id, access);
  const role = roleOf(id);
  const wanted: WantedRelease = role ? DEFAULT_MODELS[role] : await hub.describe(ref);
  const { revision } = wanted;
  const folder = join(dir, id);

  const totalBytes = sum(wanted.files.map(({ bytes }) => bytes));
  let [keptBytes, downloadedBytes] = [0, 0];
  const advance = (count: number): void => {
    downloadedBytes += count;
    options.onProgress?.({ id, doneBytes: Math.min(keptBytes + downloadedBytes, totalBytes), totalBytes });
  };
  // No file gets its name until all are whole and sound, so a broken pull leaves the old model as it was.
  const drafts = new Map<string, string>();
  const draftOf = (path: string): string => {
    const draft = `${path}.${randomUUID()}.partial`;
    drafts.set(path, draft);
    return draft;
  };
  const unsaved =
    (path: string) =>
    (error: unknown): never => {
      options.signal?.throwIfAborted();
      throw pullError(id, `${path} was not saved (${reasonOf(error)})`, error);
    };
  try {
    const files: ReleaseFile[] = [];
    for (const file of wanted.files) {
      const path = join(folder, file.name);
      const kept = await alreadySaved(path, file);
      keptBytes += kept?.bytes ?? 0;
      files.push(
        kept ??
          (await save(await hub.download(revision, file.name), draftOf(path), file, advance).catch(
            unsaved(path),
          )),
      );
    }
    if (!role) {
      const path = join(folder, RECEIPT);
      await writeFile(draftOf(path), `${JSON.stringify({ id, revision, files }, null, 2)}\n`).catch(
        unsaved(path),
      );
    }
    for (const [path, draft] of drafts) await rename(draft, path).catch(unsaved(path));
  } finally {
    await Promise.allSettled([...drafts.values()].map((draft) => rm(draft, { force: true })));
  }
  return { id, revision, folder, downloadedBytes };
}
