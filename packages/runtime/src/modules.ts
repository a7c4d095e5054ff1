import { Aahar } from '@ojas/aahar';
import { Agni } from '@ojas/agni';
import {
  type ContentStore,
  EventLog,
  MemoryContentStore,
  type ModuleContext,
  moduleContext,
  type Redactor,
  systemClock,
} from '@ojas/core';
import { Pulse } from '@ojas/pulse';
import { Raksha } from '@ojas/raksha';
import type { OjasConfig, OjasOptions } from './config.js';

export interface Modules {
  raksha: Raksha;
  aahar: Aahar;
  agni: Agni;
  pulse: Pulse;
}

function redacting(store: ContentStore, redact: Redactor): ContentStore {
  return {
    put: (key, text) => store.put(key, redact(text)),
    get: (key) => store.get(key),
    delete: (key) => store.delete(key),
  };
}

/** The modules on one log and one content store, neither of which ever holds a secret that Raksha knows. */
export function assemble(
  config: OjasConfig,
  options: OjasOptions,
): { context: ModuleContext; modules: Modules } {
  const { clock = systemClock, ids, sinks, contents = new MemoryContentStore() } = options;
  const redact: Redactor = (text) => raksha.redact(text).text;
  const context = moduleContext({
    log: new EventLog(config.log, { clock, sinks, redact }),
    contents: redacting(contents, redact),
    clock,
    ids,
    agentId: config.agentId,
  });

  const raksha: Raksha = new Raksha(config.raksha, { ...options.raksha, ...context });
  const aahar = new Aahar(config.aahar, { ...options.aahar, ...context });
  const agni = new Agni(config.agni, { ...options.agni, ...context });
  const { calibrationModel = config.pulse?.calibrationModel } = config;
  const pulse = new Pulse({ ...config.pulse, calibrationModel }, { ...options.pulse, ...context });
  return { context, modules: { raksha, aahar, agni, pulse } };
}
