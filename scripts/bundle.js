// Builds the current package as one file, for packages with a cold-start target. Node spends most of
// an import on opening files, and zod alone has about eighty, so the parts of zod in use are inlined.
// Arguments name further entry points, which share their code with the main one through one more file.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { build } from 'esbuild';

const { outputFiles } = await build({
  entryPoints: ['src/index.ts', ...process.argv.slice(2)],
  outdir: 'dist',
  outbase: 'src',
  splitting: true,
  chunkNames: 'shared',
  bundle: true,
  format: 'esm',
  platform: 'node',
  target: 'node20.19',
  external: ['@ojas/*'],
  banner: {
    js: '// May include parts of zod (c) Colin McDonnell and stemmer (c) Titus Wormer, both under the MIT License.',
  },
  logLevel: 'warning',
  write: false,
});

// esbuild turns every top-level `const` into `var`, and V8 then reloads each constant inside hot loops.
// A name that starts with a capital is never assigned again, so in our own sources it is safe to turn back.
for (const { path, text } of outputFiles) {
  const modules = text.split(/^(?=\/\/ \S+\.[cm]?[jt]s$)/m);
  const restore = (code) => code.replace(/^var (?=[A-Z]\w* = )/gm, 'const ');
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, modules.map((code) => (code.startsWith('// src/') ? restore(code) : code)).join(''));
}
