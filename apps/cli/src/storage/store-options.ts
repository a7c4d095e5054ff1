import { Option } from 'commander';

export interface StoreSettings {
  dbPath?: string;
  dbKey?: string;
  postgresUrl?: string;
}

/** What `storeOptions` adds to a command's options. */
export interface StoreFlags {
  db?: string;
  postgresUrl?: string;
}

export function storeOptions(): Option[] {
  return [
    new Option('--db <file>', 'a SQLite database; OJAS_DB_KEY encrypts it').env('OJAS_DB_PATH'),
    new Option('--postgres-url <url>', 'a PostgreSQL database').env('OJAS_POSTGRES_URL'),
  ];
}

/** The key is never a flag, because other users can read a process's arguments. */
export function storeSettings({ db, postgresUrl }: StoreFlags): StoreSettings {
  return { dbPath: db || undefined, dbKey: process.env.OJAS_DB_KEY, postgresUrl: postgresUrl || undefined };
}
