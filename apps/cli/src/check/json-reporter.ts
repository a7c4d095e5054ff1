import { printable } from '../terminal/printable.js';
import type { Reporter } from './reporter.js';

const OPENING = '{"runs":[\n';

const json = (value: unknown): string => printable(JSON.stringify(value));

/** One JSON document, with a run on each line. */
export function jsonReporter(): Reporter {
  let opened = false;
  return {
    run(report) {
      const lead = opened ? ',\n' : OPENING;
      opened = true;
      return lead + json(report);
    },
    end: (summary, problems) =>
      `${opened ? '\n' : OPENING}],\n"summary":${json(summary)},\n"problems":${json(problems)}}\n`,
  };
}
