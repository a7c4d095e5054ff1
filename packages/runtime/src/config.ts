import { type AaharOptions, type AaharPolicy, aaharPolicySchema } from '@ojas/aahar';
import { type AgniOptions, type AgniPolicy, agniPolicySchema } from '@ojas/agni';
import {
  type EventLogPolicy,
  type EventSink,
  eventLogPolicySchema,
  integerIn,
  type ModuleOptions,
} from '@ojas/core';
import {
  type CalibrationModel,
  calibrationModelSchema,
  type PulseOptions,
  type PulsePolicy,
  pulsePolicySchema,
} from '@ojas/pulse';
import { type RakshaOptions, type RakshaPolicy, rakshaPolicySchema } from '@ojas/raksha';
import * as z from 'zod';

export interface OjasConfig {
  /** The agent meant by calls that name none. */
  agentId?: string;
  /** Replaces the built-in model behind the overall score. `ojas calibrate` fits one. */
  calibrationModel?: CalibrationModel;
  /** How often `tick()` adds a point to the health history. */
  healthIntervalMs?: number;
  log?: EventLogPolicy;
  raksha?: RakshaPolicy;
  aahar?: AaharPolicy;
  agni?: AgniPolicy;
  pulse?: PulsePolicy;
}

export const ojasConfigSchema: z.ZodType<OjasConfig, OjasConfig> = z.strictObject({
  agentId: z.string().min(1).max(512).optional(),
  calibrationModel: calibrationModelSchema.optional(),
  healthIntervalMs: integerIn(1).optional(),
  log: eventLogPolicySchema.optional(),
  raksha: rakshaPolicySchema.optional(),
  aahar: aaharPolicySchema.optional(),
  agni: agniPolicySchema.optional(),
  pulse: pulsePolicySchema.optional(),
});

/** The runtime supplies what the modules share, so only their plug-ins are left to give. */
type PlugIns<Options> = Omit<Options, keyof ModuleOptions>;

export interface OjasOptions extends Pick<ModuleOptions, 'clock' | 'ids' | 'contents'> {
  sinks?: readonly EventSink[];
  raksha?: PlugIns<RakshaOptions>;
  aahar?: PlugIns<AaharOptions>;
  agni?: PlugIns<AgniOptions>;
  pulse?: PlugIns<PulseOptions>;
}
