import { counted } from '@ojas/core';
import type { Breach } from '../../breach/breaches.js';
import type { NetworkRecord } from '../../breach/network-record.js';
import { type ChartLink, type ChartNode, graphChart } from '../../charts/graph-chart.js';
import { type HtmlValue, html } from '../../page/html.js';
import type { PageSection } from '../../page/html-page.js';
import { badge, cutNote, label, meter, note } from '../../page/parts.js';
import { table } from '../../page/table.js';
import { formatNumber } from '../../text/format.js';
import type { NodeSummary } from './node-summaries.js';

const MAX_DRAWN = 30;
const MAX_LINKS = 80;
const MAX_LISTED = 100;
const MAX_AXES = 6;

function appearance(
  { name, peak, steps }: NodeSummary,
  breach?: Breach,
): Pick<ChartNode, 'caption' | 'tone'> {
  if (name === breach?.origin?.node) return { caption: 'origin', tone: 'bad' };
  if (breach?.lineage.some(({ node }) => node === name)) return { caption: 'inherited it', tone: 'warn' };
  const fault = breach ? breach.drivers.find(({ node }) => node === name) : peak;
  if (fault) return { caption: label(fault.axis, 18), tone: 'warn' };
  return { caption: steps === 0 ? 'did not run' : counted(steps, 'step'), tone: 'neutral' };
}

export function graphSection(
  network: NetworkRecord,
  nodes: readonly NodeSummary[],
  breach?: Breach,
): PageSection | undefined {
  if (nodes.length === 0) return undefined;
  const line = breach?.lineage.map(({ node }) => node) ?? [];
  const drawn = new Set([...new Set([...line, ...nodes.map(({ name }) => name)])].slice(0, MAX_DRAWN));
  // The layout cuts a cycle where it closes, which reads best in the order that the nodes ran.
  const turn = ({ firstStep }: NodeSummary): number => firstStep ?? Number.MAX_SAFE_INTEGER;
  const chosen = nodes.filter(({ name }) => drawn.has(name)).sort((a, b) => turn(a) - turn(b));
  const links = chosen.flatMap((source, from) =>
    chosen.flatMap(({ name }, to): ChartLink[] => {
      const isFaulty = line.some((node, index) => node === source.name && line[index + 1] === name);
      return network.nodes.get(source.name)?.next.has(name) ? [{ from, to, isFaulty }] : [];
    }),
  );
  // Where there are too many, the links between neighbours in the run still show its shape.
  const reach = ({ from, to, isFaulty }: ChartLink): number => (isFaulty ? -1 : Math.abs(to - from - 1));
  const kept = new Set(links.toSorted((a, b) => reach(a) - reach(b)).slice(0, MAX_LINKS));
  const chart = graphChart(
    chosen.map((node) => ({ name: node.name, ...appearance(node, breach), isIdle: node.steps === 0 })),
    links.filter((link) => kept.has(link)),
  );
  return {
    heading: 'Agent graph',
    body: [
      chart,
      cutNote(chosen.length, nodes.length, 'nodes, those at fault first'),
      cutNote(kept.size, links.length, 'hand-offs between them'),
    ],
  };
}

function probeCell({ probes }: NodeSummary): HtmlValue {
  const sorted = [...probes.values()].sort((a, b) => a.adjustedPValue - b.adjustedPValue);
  return sorted
    .slice(0, MAX_AXES)
    .map(
      ({ axis, significant, adjustedPValue }) =>
        html`${badge(significant ? 'bad' : 'neutral', `${label(axis, 24)} p=${formatNumber(adjustedPValue)}`)} `,
    );
}

export function scoresSection(nodes: readonly NodeSummary[], breach?: Breach): PageSection | undefined {
  if (nodes.length === 0) return undefined;
  const scores = table(
    nodes,
    [
      { heading: 'Node', cell: ({ name }) => label(name) },
      nodes.some(({ probes }) => probes.size > 0) && { heading: 'Probes', style: 'wide', cell: probeCell },
      nodes.some(({ routing }) => routing) && {
        heading: 'Routing entropy',
        style: 'number wide',
        cell: ({ routing }) => routing && `${formatNumber(routing.entropy)} bits`,
      },
      { heading: 'Steps', style: 'number wide', cell: ({ steps }) => formatNumber(steps) },
      {
        heading: 'Weight',
        style: 'number',
        cell: ({ weight }) => weight !== undefined && meter(weight, weight.toFixed(2)),
      },
      {
        heading: 'Peak score',
        style: 'number',
        cell: ({ name, peak }) =>
          peak
            ? html`<span class="note wide">${label(peak.axis, 24)} </span>${meter(peak.magnitude, peak.magnitude.toFixed(2), name === breach?.origin?.node ? 'bad' : 'warn')}`
            : html`<span class="note">none</span>`,
      },
    ],
    { limit: MAX_LISTED, what: 'nodes, those at fault first' },
  );
  return {
    heading: 'Scores per node',
    body: [
      note(
        "A node's weight is its downstream reach. Weight times magnitude is its contribution to the risk.",
      ),
      scores,
    ],
  };
}
