import type { HealthReport, Ojas } from '@ojas/runtime';
import * as z from 'zod';
import type { Operation, SessionArguments } from '../../calls/dispatcher.js';
import { defineTool, sessionArguments } from '../define-tool.js';
import { snakeKeys } from '../snake-case.js';
import { describeProtocol, protocolSchema } from './protocols.js';

const MAX_ALERTS = 10;

const healthSchema = z.object({
  overall: z.object({ value: z.number().nullable(), basis: z.string(), reasons: z.array(z.string()) }),
  module_scores: z.record(z.string(), z.number().nullable()),
  safe_mode: z.boolean(),
  recommendations: z.array(z.string()),
  alerts: z.array(z.object({ seq: z.number(), event_type: z.string(), severity: z.string() })),
});
type Health = z.input<typeof healthSchema>;

function summarise(ojas: Ojas, { overall, moduleScores, recommendations, events }: HealthReport): Health {
  return {
    overall: { value: overall.value, basis: overall.basis, reasons: overall.reasons },
    module_scores: moduleScores,
    safe_mode: ojas.chikitsa.isSafeMode(),
    recommendations,
    alerts: events.map(({ seq, eventType, severity }) => ({ seq, event_type: eventType, severity })),
  };
}

const audit = {
  operation: 'health_check',
  result: ({ overall, alerts }: Health) => ({ overall: overall.value, alerts: alerts.length }),
};

export const readHealth: Operation<SessionArguments, Health> = {
  name: 'ojas_get_health',
  audit,
  run: (_, call) =>
    call.read((ojas) => {
      const report = ojas.healthCheck();
      return summarise(ojas, { ...report, events: report.events.slice(-MAX_ALERTS) });
    }),
};

export const getHealth = defineTool({
  ...readHealth,
  title: 'Get health',
  description:
    "Gives a session's overall health (0 to 1), module scores (0 to 100), latest alerts and what to do next. A score is null when there is too little data.",
  effect: 'reads',
  input: sessionArguments,
  output: healthSchema,
});

export const generateHealthReport = defineTool({
  name: 'ojas_generate_health_report',
  title: 'Generate a health report',
  description:
    'The full report: health, the measures behind each score, token use and cost, memory, and repairs for open failures.',
  effect: 'reads',
  audit,
  input: sessionArguments,
  output: healthSchema.extend({
    dimensions: z.record(z.string(), z.record(z.string(), z.unknown())),
    usage: z.record(z.string(), z.number().nullish()),
    memory: z.object({ memories: z.number(), unprocessed_traces: z.number() }),
    repair_protocols: z.array(protocolSchema),
    log_head: z.object({ seq: z.number(), hash: z.string() }),
  }),
  run: (_, call) =>
    call.read((ojas) => {
      const report = ojas.healthCheck();
      const dimensions = Object.entries(report.dimensions).map(([name, values]) => [name, snakeKeys(values)]);
      return {
        ...summarise(ojas, report),
        dimensions: Object.fromEntries(dimensions),
        usage: snakeKeys(ojas.agni.getUsage()),
        memory: snakeKeys(ojas.nidra.stats),
        repair_protocols: report.previewRepairProtocols.map(describeProtocol),
        log_head: ojas.log.head,
      };
    }),
});
