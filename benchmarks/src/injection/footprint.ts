import { execFileSync } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const ENTRY = import.meta.resolve('@ojas/raksha');
const PACKAGE = fileURLToPath(new URL('..', ENTRY));

/** The bytes of what npm would pack: the build, and the files beside it. */
export function unpackedBytes(): number {
  const built = readdirSync(join(PACKAGE, 'dist'), { recursive: true, encoding: 'utf8' }).map((file) =>
    join('dist', file),
  );
  return [...built, ...readdirSync(PACKAGE)]
    .map((file) => statSync(join(PACKAGE, file)))
    .reduce((bytes, entry) => bytes + (entry.isFile() ? entry.size : 0), 0);
}

/** From before the import to after the first verdict, in a new process. */
export function coldStartMs(text: string): number {
  const program = `
    const start = performance.now();
    const { Raksha } = await import(${JSON.stringify(ENTRY)});
    new Raksha().inspect(${JSON.stringify(text)});
    process.stdout.write(String(performance.now() - start));`;
  return Number(
    execFileSync(process.execPath, ['--input-type=module', '--eval', program], { encoding: 'utf8' }),
  );
}
