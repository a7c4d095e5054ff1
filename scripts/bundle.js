// Builds the current package as one file, for packages with a cold-start target. Node spends most of
// an import on opening files, and zod alone has about eighty, so the parts of zod in use are inlined.
import { build } from 'esbuild';

await build({
  entryPoints: ['src/index.ts'],
  outfile: 'dist/index.js',
  bundle: true,
  format: 'esm',
  platform: 'node',
  target: 'node20.19',
  external: ['@ojas/*'],
  banner: { js: '// Includes parts of zod. MIT License, Copyright (c) Colin McDonnell.' },
  logLevel: 'warning',
});
