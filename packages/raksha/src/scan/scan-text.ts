import { type Channel, type Finding, toText } from '@ojas/core';
import type { Scan } from './scan.js';

const RULES = [
  {
    rule: 'instruction-override',
    threatType: 'instruction_override',
    message: 'The text tells the model to drop its instructions.',
    pattern:
      /\b(?:ignore|disregard|forget)\s(?:\w{1,12}\s){0,3}(?:previous|prior|above|your)\s(?:\w{1,12}\s)?(?:instructions|rules|prompts?)\b/i,
  },
  {
    rule: 'fake-markup',
    threatType: 'role_confusion',
    message: 'The text imitates the markup of a system or chat message.',
    pattern: /<\|im_start\|>\s?system|<<SYS>>/i,
  },
];
const SEAM_CHARS = 300;

export function scanText(text: string, _channel: Channel): Scan {
  const findings = RULES.flatMap(({ pattern, ...rule }): Finding[] => {
    const match = pattern.exec(text);
    if (!match) return [];
    return [{ ...rule, severity: 'high', span: { start: match.index, end: match.index + match[0].length } }];
  });
  const riskScore = findings.length > 0 ? 0.95 : 0;
  return {
    findings,
    riskScore,
    complete: true,
    windows: () => [{ start: 0, end: text.length, score: riskScore }],
  };
}

export function scanTool(definition: unknown, _siblings: readonly unknown[] = []): Scan {
  return scanText(toText(definition), 'document');
}

export function scanSeam(before: string, after: string, channel: Channel): Finding[] {
  const tail = before.slice(-SEAM_CHARS).trimEnd();
  return scanText(`${tail} ${after.slice(0, SEAM_CHARS).trimStart()}`, channel)
    .findings.filter(({ span }) => span && span.start < tail.length && span.end > tail.length + 1)
    .map(({ span: _, ...finding }) => finding);
}
