import type { MemoryKind } from '@ojas/core';
import type { LoggedTrace } from './trace-backlog.js';

/** Something that traces teach, before it is weighed against what is already remembered. */
export interface Insight {
  kind: MemoryKind;
  /** What it is about. One topic has one memory, whose id follows from it. */
  topic: string;
  /** What it says on the topic. Empty if any memory on the topic already says as much. */
  gist: string;
  content: string;
  confidence: number;
  /** Whose words it holds, which sets its trust. */
  origin: 'user' | 'agent' | 'tool';
  source: string;
  /** Oldest first. */
  traces: LoggedTrace[];
  /** The text that it passes on, which may itself have been recalled from memory. */
  quotes?: string;
}

/** Each further sighting closes this share of the gap to the ceiling. */
const GAIN = 0.25;
const CEILING = 0.95;

export function corroborated(confidence: number, sightings: number): number {
  const raised = CEILING - (CEILING - confidence) * (1 - GAIN) ** sightings;
  return Math.max(confidence, Math.round(raised * 1000) / 1000);
}

export function oneLine(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}

export function describeCall({ details: { action, input } }: LoggedTrace): string {
  return input === '' ? action : `${action}(${oneLine(input)})`;
}
