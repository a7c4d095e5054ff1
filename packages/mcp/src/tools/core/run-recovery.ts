import type { RepairActionType } from '@ojas/core';
import type { Ojas } from '@ojas/runtime';
import * as z from 'zod';
import { defineTool, sessionArguments } from '../define-tool.js';
import { describeLearning, learningSchema, previewLearning } from './consolidate-memory.js';
import { describeProtocol, protocolSchema } from './protocols.js';

const BUILT_IN_ACTIONS: RepairActionType[] = ['safe_mode_activation', 'memory_rollback'];
const MODES = ['recommend', 'apply'] as const;

const outputSchema = z.object({
  mode: z.enum(MODES),
  protocols: z.array(
    protocolSchema.extend({
      status: z.string().describe('"recommended" unless Ojas ran it: the actions are then up to you.'),
      escalated: z.boolean().optional().describe('Whether a person is needed.'),
    }),
  ),
  learning: learningSchema,
  safe_mode: z.boolean(),
});
type Recovery = z.input<typeof outputSchema>;

async function recommend(ojas: Ojas): Promise<Recovery> {
  const { previewRepairProtocols } = ojas.healthCheck();
  return {
    mode: 'recommend',
    protocols: previewRepairProtocols.map((found) => ({ ...describeProtocol(found), status: 'recommended' })),
    learning: await previewLearning(ojas, 'The mode is recommend.'),
    safe_mode: ojas.chikitsa.isSafeMode(),
  };
}

async function apply(ojas: Ojas, available: readonly RepairActionType[]): Promise<Recovery> {
  const protocols: Recovery['protocols'] = [];
  for (const protocol of ojas.healthCheck().previewRepairProtocols) {
    // Running one that only the client can carry out would fail it, and call for a person.
    if (protocol.actions.some(({ type }) => available.includes(type))) {
      const { status, escalated } = await ojas.chikitsa.repair(protocol);
      protocols.push({ ...describeProtocol(protocol), status, escalated });
    } else {
      ojas.chikitsa.diagnose(protocol.failures);
      protocols.push({ ...describeProtocol(protocol), status: 'recommended' });
    }
  }
  const learning = describeLearning(await ojas.recover());
  return { mode: 'apply', protocols, learning, safe_mode: ojas.chikitsa.isSafeMode() };
}

export const runRecovery = defineTool({
  name: 'ojas_run_recovery',
  title: 'Run recovery',
  description:
    'Diagnoses open failures and recommends repairs. Mode apply also learns from recorded steps, and may roll memory back or turn on safe mode, which only an operator can turn off.',
  effect: 'destroys',
  input: sessionArguments.extend({ mode: z.enum(MODES).default('recommend') }),
  output: outputSchema,
  run({ mode }, call) {
    if (mode === 'recommend') return call.read(recommend);
    const pluggedIn = call.server.plugIns.chikitsa?.executors?.map(({ action }) => action) ?? [];
    return call.run((ojas) => apply(ojas, [...BUILT_IN_ACTIONS, ...pluggedIn]), { exclusive: true });
  },
});
