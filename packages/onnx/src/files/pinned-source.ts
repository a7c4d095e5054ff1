import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { weightsFile } from './model-files.js';
import type { ModelSource } from './model-source.js';

/** Holds a folder of the user's own to the files that it has now, as a pulled model is held to its release. */
export function pinnedSource(source: ModelSource): ModelSource {
  if (source.checksums) return source;
  try {
    const weights = weightsFile(source);
    const checksums = ['config.json', 'tokenizer.json', weights].map((file) => [
      file,
      createHash('sha256')
        .update(readFileSync(join(source.dir, file)))
        .digest('hex'),
    ]);
    const remedy = `A folder that has changed needs a new plug-in. ${source.remedy}`;
    return { ...source, weights, checksums: Object.fromEntries(checksums), remedy };
  } catch {
    // Loading it will name the file at fault.
    return source;
  }
}
