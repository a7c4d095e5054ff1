import { excerpt } from '@ojas/core';
import type { CutRules } from './cut.js';
import { fitPieces, longestFitting } from './fit-pieces.js';
import { queryMatches } from './query-match.js';

/** How much of a line is read to tell what kind it is. */
const SAMPLE_CHARS = 200;
const FAULT = /\b(?:error|fail(?:ed|ure)?|fatal|panic|exception|traceback)\b|[a-z](?:Error|Exception):/i;
const DECLARATION =
  /^ {0,4}(?:(?:export|pub|public|async|default) ){0,3}(?:def|class|function|fn|func|interface|struct|impl) |^#{1,3} |^diff --git /;
const CODE_OR_LOG = /^(?:\s{2}|\t|\[?\d{2,4}[-:/]\d\d|\[?(?:DEBUG|INFO|WARN|ERROR)\b)|[;{}]\s?$/;
const MIN_STRUCTURED_LINES = 5;

// A plain line weighs 1 / (1 + its distance from the nearer end), so these rank with the 3rd, 5th and 12th lines.
const FAULT_WEIGHT = 1 / 3;
const AFTER_FAULT_WEIGHT = 1 / 5;
const DECLARATION_WEIGHT = 1 / 12;

export function isCodeOrLog(text: string): boolean {
  const lines = text.split('\n', 200).filter((line) => line !== '');
  const telling = lines.filter((line) => CODE_OR_LOG.test(line.slice(0, SAMPLE_CHARS)));
  return lines.length >= MIN_STRUCTURED_LINES && telling.length >= lines.length / 3;
}

/** Favours both ends, the first of each kind of fault, what matches the query, and an outline of code. */
function weigh(lines: readonly string[], rules: CutRules): number[] {
  const matches = queryMatches(lines, rules);
  const faults = new Set<string>();
  let lastFault = -Infinity;
  return lines.map((line, index) => {
    const sample = line.slice(0, SAMPLE_CHARS);
    const fault = FAULT.test(sample) ? sample.replace(/\d+/g, '') : undefined;
    if (fault !== undefined && !faults.has(fault)) {
      faults.add(fault);
      lastFault = index;
    }
    return Math.max(
      1 / (1 + Math.min(index, lines.length - 1 - index)),
      (matches[index] as number) ** 2,
      index === lastFault ? FAULT_WEIGHT : 0,
      index - lastFault <= 2 ? AFTER_FAULT_WEIGHT : 0,
      DECLARATION.test(sample) ? DECLARATION_WEIGHT : 0,
    );
  });
}

/** For a text that is mostly lines too long to keep: its start. */
function cutCharacters(text: string, budget: number, rules: CutRules, path?: string): string | undefined {
  const render = (length: number): string => {
    const head = excerpt(text, length).slice(0, -1);
    const range = { unit: 'characters', from: head.length + 1, to: text.length, path } as const;
    return `${head}\n${rules.marker(range, text.length)}`;
  };
  const length = longestFitting(text.length - 1, (tried) => rules.count(render(tried)) <= budget);
  return length > 0 ? render(length) : undefined;
}

/** Whole lines, with a marker for each range that is left out. `path` is where the text sits in JSON. */
export function cutLines(text: string, budget: number, rules: CutRules, path?: string): string | undefined {
  const lines = (text.endsWith('\n') ? text.slice(0, -1) : text).split('\n');
  const pieces = {
    texts: lines,
    weights: weigh(lines, rules),
    gap: (first: number, last: number) =>
      rules.marker({ unit: 'lines', from: first + 1, to: last + 1, path }, lines.length),
    join: (parts: string[]) => parts.join('\n'),
  };
  const byLines = fitPieces(pieces, budget, rules.count);
  const missesTheBulk =
    rules.count(byLines ?? '') < budget / 2 && lines.some((line) => rules.count(line) > budget);
  return (
    (byLines === undefined || missesTheBulk ? cutCharacters(text, budget, rules, path) : undefined) ?? byLines
  );
}
