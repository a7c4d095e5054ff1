import { Aahar } from '@ojas/aahar';
import { Agni } from '@ojas/agni';
import { Chikitsa, createSafeModeExecutor } from '@ojas/chikitsa';
import {
  type AgentAdapter,
  type ContentStore,
  EventLog,
  MemoryContentStore,
  type ModuleContext,
  moduleContext,
  type Redactor,
  systemClock,
} from '@ojas/core';
import { Nidra } from '@ojas/nidra';
import { Pulse } from '@ojas/pulse';
import { Raksha } from '@ojas/raksha';
import { Vyayam } from '@ojas/vyayam';
import type { OjasConfig, OjasOptions } from './config.js';
import { memoryRollbackExecutor } from './repair/memory-rollback.js';

export interface Modules {
  raksha: Raksha;
  aahar: Aahar;
  nidra: Nidra;
  agni: Agni;
  pulse: Pulse;
  chikitsa: Chikitsa;
  vyayam: Vyayam;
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
  boundAgent: () => AgentAdapter | undefined,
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

  const raksha: Raksha = new Raksha(config.raksha, {
    ...options.raksha,
    ...context,
    safeMode: () => chikitsa.isSafeMode(),
  });
  const aahar = new Aahar(config.aahar, { ...options.aahar, ...context });
  const nidra = new Nidra(config.nidra, {
    ...options.nidra,
    ...context,
    screenWrite: (write) => raksha.checkMemoryWriteAsync(write),
  });
  const agni = new Agni(config.agni, { ...options.agni, ...context });
  const { calibrationModel = config.pulse?.calibrationModel } = config;
  const pulse = new Pulse({ ...config.pulse, calibrationModel }, context);
  const executors = [
    createSafeModeExecutor({ enterSafeMode: (reason) => chikitsa.enterSafeMode(reason) }),
    memoryRollbackExecutor(nidra, boundAgent),
    ...(options.chikitsa?.executors ?? []),
  ];
  const chikitsa: Chikitsa = new Chikitsa(config.chikitsa, { ...options.chikitsa, ...context, executors });
  const vyayam = new Vyayam(config.vyayam, context);
  return { context, modules: { raksha, aahar, nidra, agni, pulse, chikitsa, vyayam } };
}
