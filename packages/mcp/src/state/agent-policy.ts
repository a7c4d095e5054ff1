import { parseInput } from '@ojas/core';
import { type OjasConfig, ojasConfigSchema } from '@ojas/runtime';
import * as z from 'zod';

const MODULES = ['raksha', 'aahar', 'nidra', 'agni', 'pulse', 'chikitsa', 'vyayam'] as const;
/** The registry is read by every server, so it must stay small. */
const MAX_POLICY_CHARS = 65_536;

export const agentPolicySchema = z
  .partialRecord(z.enum(MODULES), z.record(z.string(), z.unknown()))
  .refine((policy) => JSON.stringify(policy).length <= MAX_POLICY_CHARS, {
    error: `must be at most ${MAX_POLICY_CHARS} characters as JSON`,
  })
  .describe('Settings by module, such as {"aahar":{"tokenBudget":8000}}.');
export type AgentPolicy = z.output<typeof agentPolicySchema>;

/** Each setting that the policy names replaces the server's. It throws if the result is not valid. */
export function withPolicy(config: OjasConfig, policy: AgentPolicy): OjasConfig {
  const modules = MODULES.map((name) => [name, { ...config[name], ...policy[name] }]);
  const merged: OjasConfig = { ...config, ...Object.fromEntries(modules) };
  parseInput('policy', ojasConfigSchema, merged);
  return merged;
}

/** The names of the settings, without values that may be private. */
export function settingNames(policy: AgentPolicy): string[] {
  return Object.entries(policy).flatMap(([module, settings]) =>
    Object.keys(settings).map((name) => `${module}.${name}`),
  );
}
