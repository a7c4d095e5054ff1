import { type ContentStore, MemoryContentStore } from '../content/index.js';
import { EventLog } from '../events/index.js';
import { type Clock, type IdGenerator, randomIds, systemClock } from '../time/index.js';

/** What the modules of one session share. */
export interface ModuleContext {
  log: EventLog;
  contents: ContentStore;
  clock: Clock;
  ids: IdGenerator;
  /** The agent meant by calls that name none. */
  agentId: string;
}

/** Every module's options extend these, so that it works alone and inside the runtime alike. */
export type ModuleOptions = Partial<ModuleContext>;

export function moduleContext(options: ModuleOptions = {}): ModuleContext {
  const clock = options.clock ?? systemClock;
  return {
    log: options.log ?? new EventLog({}, { clock }),
    contents: options.contents ?? new MemoryContentStore(),
    clock,
    ids: options.ids ?? randomIds,
    agentId: options.agentId ?? 'agent',
  };
}
