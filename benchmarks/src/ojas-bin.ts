import { createRequire } from 'node:module';

/** The real command, for the suites that start it. */
export const OJAS_BIN = createRequire(import.meta.url).resolve('@ojas/cli/bin/ojas.js');
