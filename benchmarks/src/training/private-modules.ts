import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

/** Modules of a bundled package, compiled from `packages/FOLDER`: its one-file build hides them. */
export async function loadPrivateModules<Exports>(
  folder: string,
  modules: readonly string[],
): Promise<Exports> {
  const { outputFiles } = await build({
    stdin: {
      contents: modules.map((name) => `export * from './${name}.js';`).join('\n'),
      resolveDir: fileURLToPath(new URL(`../../../packages/${folder}`, import.meta.url)),
    },
    bundle: true,
    format: 'esm',
    platform: 'node',
    write: false,
  });
  return import(`data:text/javascript,${encodeURIComponent(outputFiles[0]?.text ?? '')}`);
}
