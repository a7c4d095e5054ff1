import { type ChainHead, canonicalJson, type HealthEvent, integerIn } from '@ojas/core';
import * as z from 'zod';

const anchorLineSchema = z.strictObject({ anchor: z.strictObject({ seq: integerIn(1), hash: z.string() }) });

/** Canonical, so that an event has the same bytes whether it came from a log or from a store. */
export function eventLine(event: HealthEvent): string {
  return `${canonicalJson(event)}\n`;
}

/** A file whose chain began elsewhere opens with the position from which its events verify. */
export function anchorLine({ seq, hash }: ChainHead): string {
  return seq === 0 ? '' : `${JSON.stringify({ anchor: { seq, hash } })}\n`;
}

export function anchorOf(row: unknown): ChainHead | undefined {
  return anchorLineSchema.safeParse(row).data?.anchor;
}

const JSON_STRING = /"[^"\\]*(?:\\.[^"\\]*)*"/g;

/** Outside its strings, JSON has one colon for each key. */
const keysIn = (json: string): number => json.replace(JSON_STRING, '').split(':').length;

/** Parsing keeps only the last of two equal keys, so no hash covers the first, which other tools may show. */
export function repeatsKey(line: string, row: unknown): boolean {
  try {
    const rewritten = JSON.stringify(row);
    return rewritten !== line && keysIn(line) > keysIn(rewritten);
  } catch {
    // It is nested too deeply to be an event, which verifying it says.
    return false;
  }
}
