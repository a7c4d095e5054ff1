// Publishes the packages whose versions are not on npm yet. Without --publish it is a dry run.
// Every build is made again from nothing, so that what is verified is what is published.
import { spawnSync } from 'node:child_process';
import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));
const args = process.argv.slice(2);

/** @param {string} command @param {string} refusal @param {NodeJS.ProcessEnv} [env] */
function must(command, refusal, env) {
  const { status } = spawnSync(command, {
    cwd: root,
    env: { ...process.env, ...env },
    shell: true,
    stdio: 'inherit',
  });
  if (status === 0) return;
  process.stderr.write(`${refusal}\n`);
  process.exit(1);
}

if (args.some((arg) => arg !== '--publish')) {
  process.stderr.write('Usage: npm run release [-- --publish]\n');
  process.exit(2);
}

const isReal = args.includes('--publish');
// A version on npm can never be used again.
if (isReal && readdirSync(join(root, '.changeset')).some((file) => /(?<!^README)\.md$/.test(file))) {
  process.stderr.write(
    'Nothing was published: changesets are waiting. Run `npx changeset version`, and commit.\n',
  );
  process.exit(1);
}

// A build does not remove the output of a source file that is gone.
for (const group of ['packages', 'apps']) {
  for (const entry of readdirSync(join(root, group), { withFileTypes: true })) {
    if (entry.isDirectory()) rmSync(join(root, group, entry.name, 'dist'), { recursive: true, force: true });
  }
}
must('npm run verify', 'Nothing was published: the build failed, or the evidence does not describe it.', {
  TURBO_FORCE: 'true',
});

// pnpm itself refuses to publish from a changed working tree, or from another branch than the main one.
must(
  `npx pnpm --recursive publish --access public${isReal ? '' : ' --dry-run --no-git-checks'}`,
  'Publishing failed.',
);
if (!isReal) process.stderr.write('This was a dry run. To publish, run `npm run release -- --publish`.\n');
