import { isAtLeast, counted, formatCount } from '@ojas/core';
import { STOP_WORDS } from '../breach/find-stop.js';
import type { BreachTrace } from '../breach/trace-breach.js';
import type { Page } from '../page/html-page.js';
import { label, passage } from '../page/parts.js';
import { formatNumber, inWords } from '../text/format.js';
import { statusOf } from './sections/breaker-states.js';
import type { Survey } from './survey.js';

type Results = Pick<Survey, 'findings' | 'problems'>;
type Headline = Pick<Page, 'title' | 'status' | 'lead'>;

function conclusion(
  surveys: readonly Survey[],
  trace: BreachTrace | undefined,
  { findings, problems }: Results,
): Headline {
  const isIncomplete = problems.length > 0;
  const lead = trace && passage(trace.summary);
  if (surveys.some(({ trail }) => !trail.integrity.valid)) {
    const title = `${surveys.length === 1 ? 'This' : 'A'} trail was changed or has lost events`;
    return { title, status: { label: 'Damaged', tone: 'bad' }, lead };
  }
  if (trace?.breached) {
    const { origin } = trace;
    const title = origin
      ? `The breach began at ${label(origin.node)}, on the ${label(inWords(origin.axis))} axis`
      : 'The breaker opened';
    return { title, status: statusOf(trace), lead };
  }
  if (trace?.stop) {
    const { effect, rule } = trace.stop;
    const status = { label: `Stop ${effect}`, tone: effect === 'observed' ? 'warn' : 'bad' } as const;
    return { title: `${STOP_WORDS[effect]}: ${label(inWords(rule))}`, status };
  }
  if (surveys.every(({ trail }) => trail.events.length === 0)) {
    return {
      title: 'The trail is empty',
      status: { label: 'No data', tone: 'neutral' },
      lead: 'It holds no events, so it shows nothing either way.',
    };
  }
  const [gravest] = findings;
  if (!gravest) {
    const status = isIncomplete
      ? ({ label: 'Incomplete', tone: 'warn' } as const)
      : ({ label: 'Clean', tone: 'good' } as const);
    return { title: 'No breach, and no findings', status };
  }
  const tone = isAtLeast(gravest.severity, 'high') ? 'bad' : 'warn';
  return {
    title: `No breach, and ${counted(findings.length, 'finding')}`,
    status: { label: 'Findings', tone },
  };
}

/** The top of the page: the conclusion, and the figures that put it in proportion. */
export function headline(
  surveys: readonly Survey[],
  trace: BreachTrace | undefined,
  results: Results,
): Headline & Pick<Page, 'stats'> {
  const total = (count: (survey: Survey) => number): number =>
    surveys.reduce((sum, survey) => sum + count(survey), 0);
  const several = (name: string, count: number): NonNullable<Page['stats']> =>
    count > 1 ? [{ label: name, value: formatCount(count) }] : [];
  const breach = trace?.breached
    ? [
        {
          label: trace.onlyObserved ? 'Would halt at' : 'Halted at',
          value: `step ${formatCount(trace.step)}`,
        },
        {
          label: 'Risk against limit',
          value: `${formatNumber(trace.risk[trace.average])} / ${formatNumber(trace.thresholds.trip[trace.average])}`,
        },
      ]
    : [];
  return {
    ...conclusion(surveys, trace, results),
    stats: [
      ...breach,
      ...several('Trails', surveys.length),
      ...several(
        'Runs',
        total(({ network }) => network.runs.size),
      ),
      ...several(
        'Breaches',
        total(({ breaches }) => breaches.length),
      ),
      { label: 'Findings', value: formatCount(results.findings.length) },
      { label: 'Events verified', value: formatCount(total(({ trail }) => trail.events.length)) },
    ],
  };
}
