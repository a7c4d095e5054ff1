import { functionSchema, type RepairActionType, type RepairProtocol, type RepairStatus } from '@ojas/core';
import * as z from 'zod';
import { actionTypeSchema } from '../diagnosis/schemas.js';

export interface RepairContext {
  protocol: RepairProtocol;
  action: RepairActionType;
  /** Aborts at the step's deadline. */
  signal: AbortSignal;
  /** Why a person is needed. Given only to `human_escalation`. */
  reason?: string;
}

export interface RepairEffect {
  /** `false` says that the action did not help and left nothing behind, so the next one may be tried. */
  changed?: boolean;
  note?: string;
  /** Undoes the change. It is called at most once, if verification fails. */
  rollback?: (signal: AbortSignal) => unknown;
}

/** Carries out one kind of action. If `apply` throws, the state is taken as unknown and the repair escalates. */
export interface RepairExecutor {
  action: RepairActionType;
  apply(context: RepairContext): RepairEffect | void | Promise<RepairEffect | void>;
}

/** Says whether the failure is gone. Only `true` counts: an error or a time-out is a failed check. */
export type RepairVerifier = (context: RepairContext) => boolean | Promise<boolean>;

export interface RepairPlugins {
  /** Where two handle one action, the later is used. */
  executors?: readonly RepairExecutor[];
  verifier?: RepairVerifier;
}

export interface RepairResult {
  protocolId: string;
  status: RepairStatus;
  message: string;
  /** Whether a person was asked for, now or when the repair first ran. */
  escalated: boolean;
  /** With `already-applied`: how the repair ended when it ran. */
  previousStatus?: RepairStatus;
}

export const pluginsSchema = z.strictObject({
  executors: z.array(z.object({ action: actionTypeSchema, apply: functionSchema })).optional(),
  verifier: functionSchema.optional(),
});
