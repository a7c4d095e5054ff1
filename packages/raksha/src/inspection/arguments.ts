import { CHANNELS, type Channel, isRecord, OjasError, parseInput } from '@ojas/core';
import * as z from 'zod';

export interface InspectOptions {
  /** `document` by default. */
  channel?: Channel;
  /** A name or a URL, for trust policies and exceptions. */
  source?: string;
}

export interface InspectToolOptions {
  /** The other tools that the model will see: their definitions, or their names. */
  siblings?: readonly unknown[];
  source?: string;
}

const source = z.string().optional();
const inspectSchema = z.object({ channel: z.enum(CHANNELS).optional(), source });
const inspectToolSchema = z.object({ siblings: z.array(z.unknown()).optional(), source });

// These run on every scan, so the common case is settled by hand and only a mistake pays for the schema.

export function assertText(text: unknown): asserts text is string {
  if (typeof text === 'string') return;
  throw new OjasError(
    'INVALID_INPUT',
    `The text must be a string (got ${text === null ? 'null' : typeof text}).`,
  );
}

function hasValidSource(options: unknown): boolean {
  return isRecord(options) && (options.source === undefined || typeof options.source === 'string');
}

export function checkInspectOptions(options: InspectOptions): void {
  if (hasValidSource(options) && (options.channel === undefined || CHANNELS.includes(options.channel)))
    return;
  parseInput('Inspection options', inspectSchema, options);
}

export function checkInspectToolOptions(options: InspectToolOptions): void {
  if (hasValidSource(options) && (options.siblings === undefined || Array.isArray(options.siblings))) return;
  parseInput('Inspection options', inspectToolSchema, options);
}
