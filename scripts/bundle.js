// Builds the current package as one file, for packages with a cold-start target. Node spends most of
// an import on opening files, and zod alone has about eighty, so the parts of zod in use are inlined.
// Arguments name further entry points, which share their code with the main one through one more file.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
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

/**
 * esbuild turns every top-level `const` into `var`, and V8 then reloads each constant inside hot loops.
 * @param {string} code
 */
function restoreConstants(code) {
  const file = /^\/\/ (src\/\S+)/.exec(code)?.[1];
  if (!file) return code;
  const constants = new Set(readFileSync(file, 'utf8').match(/(?<=^(?:export )?const )\w+/gm));
  return code
    .replace(/^var (\w+) = /gm, (line, name) => (constants.has(name) ? `const ${name} = ` : line))
    .replace(/^var (?=\w+ = class\b|\[[A-Z_, ]+\] = )/gm, 'const ');
}

for (const { path, text } of outputFiles) {
  const modules = text.split(/^(?=\/\/ \S+\.[cm]?[jt]s$)/m);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, modules.map(restoreConstants).join(''));
}
