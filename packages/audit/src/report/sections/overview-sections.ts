import { counted, formatCount } from '@ojas/core';
import type { Breach } from '../../breach/breaches.js';
import { type Html, html } from '../../page/html.js';
import type { PageSection } from '../../page/html-page.js';
import { badge, label, note } from '../../page/parts.js';
import { table } from '../../page/table.js';
import type { Survey } from '../survey.js';
import { statusOf } from './breaker-states.js';

const MAX_ROWS = 100;

/** Only where there are more breaches than the one that the page explains. */
export function breachesSection(surveys: readonly Survey[]): PageSection | undefined {
  const rows = surveys.flatMap(({ trail, breaches }) => breaches.map((breach) => ({ trail, breach })));
  if (rows.length < 2) return undefined;
  const outcome = (breach: Breach): Html => badge(statusOf(breach).tone, statusOf(breach).label);
  const body = table(
    rows,
    [
      surveys.length > 1 && { heading: 'Trail', style: 'wide', cell: ({ trail }) => label(trail.name, 200) },
      { heading: 'Run', cell: ({ breach }) => label(breach.runId ?? 'default') },
      {
        heading: 'Origin',
        cell: ({ breach: { origin } }) =>
          origin && html`${label(origin.node)} <span class="note">${label(origin.axis)}</span>`,
      },
      {
        heading: 'Largest contributor',
        style: 'wide',
        cell: ({ breach }) => label(breach.contributor?.node ?? ''),
      },
      { heading: 'Step', style: 'number wide', cell: ({ breach }) => breach.step },
      { heading: 'Outcome', style: 'number', cell: ({ breach }) => outcome(breach) },
    ],
    { limit: MAX_ROWS, what: 'breaches' },
  );
  return { heading: 'All breaches', body };
}

/** What the report rests on, and the heads by which a reader can check it. */
export function integritySection(surveys: readonly Survey[]): PageSection | undefined {
  if (surveys.length === 0) return undefined;
  const trails = table(
    surveys.map(({ trail }) => trail).sort((a, b) => Number(a.integrity.valid) - Number(b.integrity.valid)),
    [
      {
        heading: 'Trail and head',
        cell: ({ name, integrity: { head, anchor } }) =>
          html`${label(name, 200)}<br><code class="note">${head.seq}:${label(head.hash)}</code>
            ${anchor.seq > 0 && note(`It starts after ${counted(anchor.seq, 'event')} that it does not hold.`)}`,
      },
      { heading: 'Events', style: 'number', cell: ({ events }) => formatCount(events.length) },
      {
        heading: 'Chain',
        style: 'number',
        cell: ({ integrity, events }) =>
          integrity.valid
            ? badge(events.length > 0 ? 'good' : 'neutral', events.length > 0 ? 'intact' : 'empty')
            : badge('bad', 'damaged'),
      },
    ],
    { limit: MAX_ROWS, what: 'trails, damaged ones first' },
  );
  const advice = html`Keep a head elsewhere, and <code>ojas audit verify --head</code> shows whether its trail was later cut short or rewritten.`;
  return { heading: 'Integrity', body: [trails, note(advice)] };
}
