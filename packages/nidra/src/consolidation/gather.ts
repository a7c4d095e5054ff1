import { sha256 } from '@ojas/core';
import { MultiMap } from '../store/multi-map.js';
import type { Insight } from './insight.js';
import { lessons } from './lessons.js';
import { procedures } from './procedures.js';
import { toolAnswers, userStatements } from './statements.js';
import type { LoggedTrace } from './trace-backlog.js';

/** All that one cycle's traces say on a topic. */
export interface Finding extends Insight {
  id: string;
  /** How many times it was seen in the new traces. */
  sightings: number;
}

/** A strong hash, since a tool that could aim at an id could overwrite that memory. */
export function digest(text: string): string {
  return sha256(text).slice(0, 16);
}

function lastSeq({ traces }: Insight): number {
  return (traces.at(-1) as LoggedTrace).seq;
}

function merge(id: string, insights: Insight[]): Finding {
  const best = insights.findLast(({ gist }) => gist !== '') ?? (insights.at(-1) as Insight);
  const agreeing = insights.filter(({ gist }) => gist === best.gist || gist === '');
  const traces = [...new Set(agreeing.flatMap((insight) => insight.traces))].sort((a, b) => a.seq - b.seq);
  // Three failures that one success ended show the fix once.
  const sightings = new Set(agreeing.filter(({ gist }) => gist === best.gist).map(lastSeq)).size;
  return { ...best, id, traces, sightings };
}

/** One finding for each topic that a trace after `afterSeq` speaks to, oldest first. */
export function gather(traces: readonly LoggedTrace[], afterSeq: number): Finding[] {
  const byRun = new MultiMap<string, LoggedTrace>();
  for (const trace of traces) byRun.add(`${trace.agentId}\n${trace.details.runId ?? ''}`, trace);
  const runs = [...byRun.lists()];

  const insights = [
    ...runs.flatMap(lessons),
    ...procedures(runs),
    ...traces.flatMap(userStatements),
    ...traces.flatMap(toolAnswers),
  ].filter((insight) => lastSeq(insight) > afterSeq);

  const idOf = ({ kind, origin, topic, traces: [first] }: Insight): string =>
    `${kind}-${digest(JSON.stringify([first?.agentId, origin, topic]))}`;
  const byId = new MultiMap<string, Insight>();
  for (const insight of insights.sort((a, b) => lastSeq(a) - lastSeq(b))) byId.add(idOf(insight), insight);
  return [...byId.lists()]
    .map((group) => merge(idOf(group[0] as Insight), group))
    .sort((a, b) => lastSeq(a) - lastSeq(b));
}
