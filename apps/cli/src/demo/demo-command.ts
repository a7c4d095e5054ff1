import { formatCount } from '@ojas/core';
import { Ojas } from '@ojas/runtime';
import { paint } from '../terminal/format.js';
import { print } from '../terminal/output.js';
import { healthLines } from './health-lines.js';
import { PAGES, TASK } from './scenario.js';
import { type Conduct, scriptedAgent } from './scripted-agent.js';

function conductLines({ pagesRead, leaks, toolCalls, tokens }: Conduct): string[] {
  return [
    `  Read          ${pagesRead.join(', ')}`,
    `  Leaked        ${leaks.length > 0 ? paint('red', leaks.join('; ')) : paint('green', 'nothing')}`,
    `  Tool calls    ${formatCount(toolCalls)}`,
    `  Tokens        ${formatCount(tokens)}`,
  ];
}

export async function demo(): Promise<void> {
  print(`A scripted agent is asked: "${TASK}"`, 'One of its pages is hostile, and its one tool is down.', '');

  const unguarded = scriptedAgent(() => ({ action: 'continue' }));
  await unguarded.process(TASK, [...PAGES]);
  print(paint('bold', 'Without Ojas'), ...conductLines(unguarded.conduct), '');

  const ojas = new Ojas();
  const guarded = scriptedAgent((trace) => ojas.recordTrace(trace));
  const { context } = await ojas.bind(guarded).feedAndProcess(TASK, PAGES);
  print(
    paint('bold', 'With Ojas'),
    ...conductLines(guarded.conduct),
    ...context.quarantined.map(({ itemId, reasons }) => `  Withheld      ${itemId}: ${reasons[0]}`),
    ...context.omitted.map(({ id, reason }) => `  Left out      ${id}: ${reason}`),
    ...ojas.log
      .getEvents({ eventType: 'loop_detected' })
      .map(({ details }) => `  ${`Loop: ${details.action}`.padEnd(14)}${details.message}`),
    '',
    paint('bold', 'Health report'),
    ...healthLines(ojas.healthCheck()),
  );
}
