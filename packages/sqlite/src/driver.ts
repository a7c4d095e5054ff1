import { createRequire } from 'node:module';
import { errorMessage, OjasError } from '@ojas/core';

export interface Statement {
  readonly reader: boolean;
  all(...parameters: unknown[]): unknown[];
  run(...parameters: unknown[]): unknown;
}

/** The part of better-sqlite3 that the store uses. */
export interface Connection {
  readonly open: boolean;
  readonly inTransaction: boolean;
  prepare(sql: string): Statement;
  exec(sql: string): unknown;
  pragma(sql: string, options?: { simple: boolean }): unknown;
  close(): unknown;
}

export type SqliteDriver = new (
  path: string,
  options?: { readonly?: boolean; timeout?: number },
) => Connection;

const STOCK = 'better-sqlite3';
const WITH_CIPHERS = 'better-sqlite3-multiple-ciphers';

function tryDriver(name: string, load: (name: string) => unknown, nodeVersion: string): SqliteDriver {
  const { version } = load(`${name}/package.json`) as { version: string };
  if (Number.parseInt(version, 10) >= 13 && Number.parseInt(nodeVersion, 10) < 22) {
    throw new Error(`version ${version} crashes on Node ${nodeVersion}; use version 12`);
  }
  const Driver = load(name) as SqliteDriver;
  // The native part is loaded only by the first connection.
  new Driver(':memory:').close();
  return Driver;
}

function whyNot(error: unknown): string {
  const [firstLine = ''] = errorMessage(error).split('\n');
  if ((error as NodeJS.ErrnoException).code === 'MODULE_NOT_FOUND') return 'not installed';
  return firstLine.includes('bindings file') ? 'installed but not compiled' : firstLine;
}

/** Loaded on demand, so that importing this package needs nothing native. */
export function loadDriver(
  needsCipher: boolean,
  load: (name: string) => unknown = createRequire(import.meta.url),
  nodeVersion: string = process.versions.node,
): SqliteDriver {
  const names = needsCipher ? [WITH_CIPHERS] : [STOCK, WITH_CIPHERS];
  const reasons: string[] = [];
  for (const name of names) {
    try {
      return tryDriver(name, load, nodeVersion);
    } catch (error) {
      reasons.push(`${name}: ${whyNot(error)}`);
    }
  }
  throw new OjasError(
    'STORAGE_DRIVER_MISSING',
    `There is no SQLite driver${needsCipher ? ' that can encrypt' : ''} (${reasons.join('; ')}). ` +
      `Run "npm install ${names[0]}@12", or in a clone of Ojas "npm run setup -- --sqlite".`,
  );
}

/** Stock better-sqlite3 accepts a key and then writes plain text, so the cipher itself is asked for. */
export function requireCipher(Driver: SqliteDriver): void {
  const probe = new Driver(':memory:');
  const cipher = probe.pragma('cipher', { simple: true });
  probe.close();
  if (cipher) return;
  throw new OjasError(
    'STORAGE_DRIVER_MISSING',
    `This SQLite driver cannot encrypt, and would ignore the key. Use ${WITH_CIPHERS}.`,
  );
}
