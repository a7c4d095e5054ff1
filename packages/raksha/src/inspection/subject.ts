import {
  type Channel,
  type ClassifierInput,
  canonicalJson,
  type Finding,
  isRecord,
  OjasError,
} from '@ojas/core';
import { type Scan, scanText, scanTool } from '../scan/index.js';
import type { Origin } from '../trust/trust-policy.js';

/** The threat type of a finding that says what was not inspected. It is never a detection. */
export const UNCHECKED = 'unchecked';

const MAX_TOOL_DEPTH = 256;

/** A text or a tool definition on its way to a verdict. */
export interface Subject {
  /** Lazy, since a tool's JSON is needed only by classifiers and exceptions. */
  text: () => string;
  channel: ClassifierInput['channel'];
  origin: Origin;
  scan: Scan;
  /** False if it was refused unread, in which case no plug-in sees it either. */
  readable: boolean;
}

export function uncheckedFinding(rule: string, message: string): Finding {
  return { rule, threatType: UNCHECKED, severity: 'medium', message };
}

function unreadable(channel: Subject['channel'], origin: Origin, message: string): Subject {
  const findings = [uncheckedFinding('input_too_large', message)];
  const scan = { findings, riskScore: 0, complete: false, windows: () => [] };
  return { text: () => '', channel, origin, scan, readable: false };
}

export function textSubject(text: string, channel: Channel, origin: Origin, maxChars: number): Subject {
  if (text.length > maxChars) {
    return unreadable(
      channel,
      origin,
      `The text was not inspected: it has ${text.length} characters, and maxInputChars is ${maxChars}.`,
    );
  }
  return { text: () => text, channel, origin, scan: scanText(text, channel), readable: true };
}

/** What is left of `chars` after the value's keys and strings. Negative once it is too large, too deep or cyclic. */
function charsLeft(value: unknown, chars: number, depth: number): number {
  if (typeof value === 'string') return chars - value.length;
  if (typeof value === 'bigint')
    throw new OjasError('INVALID_INPUT', 'A tool definition must be JSON, which has no bigint.');
  if (typeof value !== 'object' || value === null) return chars - 1;
  if (depth > MAX_TOOL_DEPTH) return -1;
  let left = chars - 1;
  for (const key in value) {
    left = charsLeft((value as Record<string, unknown>)[key], left - key.length, depth + 1);
    if (left < 0) break;
  }
  return left;
}

export function toolSubject(
  definition: unknown,
  siblings: readonly unknown[] | undefined,
  origin: Origin,
  maxChars: number,
): Subject {
  if (!isRecord(definition)) {
    throw new OjasError('INVALID_INPUT', 'A tool definition must be an object, as tools/list returns it.');
  }
  const channel = 'tool_definition';
  if (charsLeft(definition, maxChars, 0) < 0) {
    return unreadable(
      channel,
      origin,
      `The tool was not inspected: it has over ${maxChars} characters, or nests over ${MAX_TOOL_DEPTH} deep.`,
    );
  }
  return {
    text: () => canonicalJson(definition),
    channel,
    origin,
    scan: scanTool(definition, siblings),
    readable: true,
  };
}
