import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import type * as CharacterClasses from '../../../packages/core/dist/tokens/character-classes.js';
import type * as PairModel from '../../../packages/core/dist/tokens/pair-model.js';

/** The estimator's private modules, compiled from source: core is built as one file, which hides them. */
export async function loadPairModel(): Promise<typeof CharacterClasses & typeof PairModel> {
  const { outputFiles } = await build({
    stdin: {
      contents: "export * from './character-classes.js'; export * from './pair-model.js';",
      resolveDir: fileURLToPath(new URL('../../../packages/core/src/tokens', import.meta.url)),
    },
    bundle: true,
    format: 'esm',
    write: false,
  });
  return import(`data:text/javascript,${encodeURIComponent(outputFiles[0]?.text ?? '')}`);
}
