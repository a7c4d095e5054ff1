import * as z from 'zod';
import { defineTool, sessionArguments } from './define-tool.js';

const MAX_ALERTS = 10;

export const getHealth = defineTool({
  name: 'ojas_get_health',
  title: 'Get health',
  description:
    "Gives a session's overall health (0 to 1), module scores (0 to 100), latest alerts and what to do next. A score is null when there is too little data.",
  readOnly: true,
  input: sessionArguments,
  output: z.object({
    overall: z.object({ value: z.number().nullable(), basis: z.string(), reasons: z.array(z.string()) }),
    module_scores: z.record(z.string(), z.number().nullable()),
    recommendations: z.array(z.string()),
    alerts: z.array(z.object({ seq: z.number(), event_type: z.string(), severity: z.string() })),
  }),
  run(args, sessions) {
    const { overall, moduleScores, recommendations, events } = sessions.peek(args).healthCheck();
    return {
      overall: { value: overall.value, basis: overall.basis, reasons: overall.reasons },
      module_scores: moduleScores,
      recommendations,
      // Details may quote what the agent read, so they stay away from the model.
      alerts: events
        .slice(-MAX_ALERTS)
        .map(({ seq, eventType, severity }) => ({ seq, event_type: eventType, severity })),
    };
  },
});
