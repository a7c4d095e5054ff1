import {
  eventLogPolicySchema,
  type HealthEvent,
  integerIn,
  MAX_TIMER_MS,
  OjasError,
  type PersistenceStore,
  parseSettings,
} from '@ojas/core';
import * as z from 'zod';
import { type OjasConfig, type OjasOptions, ojasConfigSchema } from '../config.js';

const timingSchema = z.object({
  /** The longest tail that reopening replays. A busy session's checkpoint weighs as much as 1,500 events. */
  checkpointEvery: integerIn(1).default(5000),
  /** How long a dead process can keep other writers waiting. A live one renews its hold. */
  holdMs: integerIn(30, MAX_TIMER_MS).default(10_000),
  /** How long a call waits for another process's hold. */
  waitMs: integerIn(0).default(30_000),
});

export interface OjasSessionOptions
  extends Omit<OjasOptions, 'sinks' | 'contents'>,
    z.input<typeof timingSchema> {
  /** Gets this process's events once they are durable, each once. Its errors go no further. */
  onSaved?: (events: readonly HealthEvent[]) => unknown;
}

export interface RunOptions {
  /** Holds the session first, so that the callback runs exactly once. For callbacks with outside effects. */
  exclusive?: boolean;
}

export interface SessionSetup extends z.output<typeof timingSchema> {
  store: PersistenceStore;
  id: string;
  config: OjasConfig;
  runtimeOptions: OjasOptions;
  onSaved: OjasSessionOptions['onSaved'];
  /** As many as the log keeps in memory, so that views of it are the same after a restart. */
  recentEvents: number;
}

export function sessionSetup(
  store: PersistenceStore,
  id: string,
  config: OjasConfig,
  options: OjasSessionOptions,
): SessionSetup {
  parseSettings('Ojas', ojasConfigSchema, config);
  const { checkpointEvery, holdMs, waitMs, onSaved, ...runtimeOptions } = options;
  const { sinks, contents } = runtimeOptions as OjasOptions;
  if (sinks?.length || contents) {
    throw new OjasError(
      'INVALID_SETTING',
      'A stored session keeps its content in its store, and a sink would see events that are never saved. Use onSaved.',
    );
  }
  const { maxEvents: recentEvents } = parseSettings('EventLog', eventLogPolicySchema, config.log);
  const timing = parseSettings('OjasSession', timingSchema, { checkpointEvery, holdMs, waitMs });
  return { store, id, config, runtimeOptions, onSaved, recentEvents, ...timing };
}
