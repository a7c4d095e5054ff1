import { existsSync } from 'node:fs';
import { expect, it, vi } from 'vitest';
import { loadDriver, type SqliteDriver } from './driver.js';
import { scratchDatabase } from './sqlite.fixture.js';

/** Like stock better-sqlite3, it answers a pragma that it does not know with nothing. */
class StockDriver {
  pragma = () => undefined;
  close = () => undefined;
}

const installed = (versions: Record<string, string>) =>
  vi.fn((path: string) => {
    const version = versions[path.replace('/package.json', '')];
    if (!version) throw Object.assign(new Error('Cannot find module'), { code: 'MODULE_NOT_FOUND' });
    return path.endsWith('.json') ? { version } : StockDriver;
  });

it('uses the stock driver, but not for a key', () => {
  const load = installed({ 'better-sqlite3': '12.11.1' });
  expect(loadDriver(false, load)).toBe(StockDriver);
  expect(() => loadDriver(true, load)).toThrow('npm install better-sqlite3-multiple-ciphers@12');
});

it('refuses a key on a driver that would ignore it, before any file is made', () => {
  const { open, dbPath } = scratchDatabase();
  const driver = StockDriver as unknown as SqliteDriver;
  expect(() => open({ encryptionKey: 'secret' }, { driver })).toThrow('cannot encrypt');
  expect(existsSync(dbPath)).toBe(false);
});

it('refuses version 13 on Node 20 without loading it', () => {
  const load = installed({ 'better-sqlite3': '13.2.0' });
  expect(() => loadDriver(false, load, '20.19.0')).toThrow('version 13.2.0 crashes on Node 20.19.0');
  expect(load).not.toHaveBeenCalledWith('better-sqlite3');
  expect(loadDriver(false, load, '24.0.0')).toBe(StockDriver);
});
