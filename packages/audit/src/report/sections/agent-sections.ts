import { type HealthEvent, isEventOf, formatCount } from '@ojas/core';
import type { RunStop } from '../../breach/find-stop.js';
import { lineChart, type Point } from '../../charts/line-chart.js';
import { messageOf, qualified } from '../../findings/event-rules.js';
import { html } from '../../page/html.js';
import type { PageSection } from '../../page/html-page.js';
import { badge, callout, label, meter, passage } from '../../page/parts.js';
import { table } from '../../page/table.js';
import { capitalised, inWords } from '../../text/format.js';

const MAX_CAUSES = 20;
const MAX_ACTIONS = 30;

export function stopSection(stop: RunStop, events: readonly HealthEvent[]): PageSection {
  const seqs = new Set(stop.causes);
  // The alert that a guard acted on has the words of the stop itself.
  const causes = events.filter((event) => seqs.has(event.seq) && messageOf(event) !== stop.message);
  const list = table(
    causes,
    [
      { heading: 'Event', cell: ({ seq }) => seq },
      {
        heading: 'What led to it',
        cell: (event) =>
          isEventOf(event, 'trace_recorded')
            ? html`<code>${label(event.details.action)}</code> ${!event.details.success && badge('bad', 'failed')} ${passage(event.details.output)}`
            : passage(messageOf(event) || inWords(event.eventType)),
      },
    ],
    { limit: MAX_CAUSES, what: 'causes, earliest first' },
  );
  const message = qualified(stop.message, stop.effect === 'observed');
  const rule = callout('bad', `${capitalised(inWords(label(stop.rule)))}.`, passage(message));
  return { heading: 'Where it began', body: [rule, causes.length > 0 && list] };
}

export function healthSection(events: readonly HealthEvent[]): PageSection | undefined {
  const points = events.flatMap((event): Point[] =>
    isEventOf(event, 'health_recorded') && event.details.overall !== null
      ? [[event.seq, 100 * event.details.overall]]
      : [],
  );
  if (points.length < 2) return undefined;
  const series = [{ name: 'overall health, out of 100', style: 'fast', points }];
  return {
    heading: 'Health',
    body: lineChart({ description: 'Overall health over the trail', xLabel: 'event', yMax: 100, series }),
  };
}

export function actionsSection(events: readonly HealthEvent[]): PageSection | undefined {
  const actions = new Map<string, { action: string; calls: number; failures: number }>();
  for (const event of events) {
    if (!isEventOf(event, 'trace_recorded')) continue;
    const { action, success } = event.details;
    const { calls = 0, failures = 0 } = actions.get(action) ?? {};
    actions.set(action, { action, calls: calls + 1, failures: failures + Number(!success) });
  }
  if (actions.size === 0) return undefined;
  const body = table(
    [...actions.values()].sort((a, b) => b.failures - a.failures || b.calls - a.calls),
    [
      { heading: 'Action', cell: ({ action }) => html`<code>${label(action)}</code>` },
      { heading: 'Steps', style: 'number', cell: ({ calls }) => formatCount(calls) },
      {
        heading: 'Failed',
        style: 'number',
        cell: ({ calls, failures }) => meter(failures / calls, formatCount(failures), 'bad'),
      },
    ],
    { limit: MAX_ACTIONS, what: 'actions, most failures first' },
  );
  return { heading: 'Steps', body };
}
