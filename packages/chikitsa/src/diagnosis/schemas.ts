import {
  type FailureCause,
  integerIn,
  type RepairActionType,
  type RepairProtocol,
  SEVERITIES,
} from '@ojas/core';
import * as z from 'zod';
import { ACTION_DESCRIPTIONS, PLAYBOOKS } from './playbooks.js';

const name = z.string().max(200, { error: 'must be at most 200 characters' });

export const actionTypeSchema = z.enum(Object.keys(ACTION_DESCRIPTIONS) as RepairActionType[]);

export const failuresSchema = z.array(
  z.object({ type: name, message: z.string(), severity: z.enum(SEVERITIES), seq: integerIn(1).optional() }),
);

/** A protocol may have been stored, sent over a wire or edited before it is run. */
export const protocolSchema: z.ZodType<RepairProtocol> = z.object({
  id: name,
  agentId: z.string(),
  cause: z.enum(Object.keys(PLAYBOOKS) as FailureCause[]),
  severity: z.enum(SEVERITIES),
  summary: z.string(),
  failures: failuresSchema,
  failureCount: integerIn(0),
  actions: z
    .array(
      z.object({
        type: actionTypeSchema,
        description: z.string(),
        worked: integerIn(0),
        failed: integerIn(0),
      }),
    )
    .refine((actions) => new Set(actions.map(({ type }) => type)).size === actions.length, {
      error: 'must name each action at most once',
    }),
  stressScenarios: z.array(z.string()),
  afterSeq: integerIn(0),
});
