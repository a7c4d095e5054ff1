import { dirname, resolve } from 'node:path';
import { isRecord, parseInput } from '@ojas/core';
import { type OjasConfig, ojasConfigSchema } from '@ojas/runtime';
import { readJsonFile } from './read-json-file.js';

/** The runtime's settings from a file, where `calibrationModel` may also be a path relative to that file. */
export function readConfig(path: string | undefined): OjasConfig {
  if (path === undefined) return {};
  const config = readJsonFile(path);
  if (isRecord(config) && typeof config.calibrationModel === 'string') {
    config.calibrationModel = readJsonFile(resolve(dirname(path), config.calibrationModel));
  }
  parseInput(path, ojasConfigSchema, config);
  return config as OjasConfig;
}
