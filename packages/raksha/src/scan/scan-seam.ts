import type { Channel, Finding } from '@ojas/core';
import { shippedModel } from './model/model.js';
import { settingOf } from './scan-text.js';
import { Scanner } from './scanner.js';
import { type Hit, Risk, toFinding } from './threats.js';

/** How much of each side is read. No phrase or sentence window is longer. */
const SEAM_CHARS = 400;

function blockingHits(text: string, channel: Channel): Hit[] {
  return new Scanner(text, settingOf(channel), shippedModel()).found.hits.filter(
    ({ risk }) => risk >= Risk.high,
  );
}

/** Attacks that start in one text and end in the next. Findings have no span, as they lie in neither. */
export function scanSeam(before: string, after: string, channel: Channel): Finding[] {
  const tail = before.trimEnd().slice(-SEAM_CHARS);
  const head = after.trimStart().slice(0, SEAM_CHARS);
  // A cut can fall inside a word as well as between two.
  const joints = /[\p{L}\d]$/u.test(tail.slice(-1)) && /^[\p{Ll}\p{Lo}]/u.test(head) ? [' ', ''] : [' '];
  for (const joint of joints) {
    const across = blockingHits(tail + joint + head, channel).filter(
      // Two unrelated texts make odd sentences where they meet, so a borderline score counts for nothing.
      ({ start, end, ambiguous }) => !ambiguous && start < tail.length && end > tail.length + joint.length,
    );
    if (across.length === 0) continue;
    // An attack that is whole on one side is that side's own, and its neighbour is not to blame.
    const inTail = blockingHits(tail, channel);
    const inHead = blockingHits(head, channel);
    const shared = across.filter(
      ({ rule, start, end }) =>
        !inTail.some((own) => own.rule === rule && start < own.end) &&
        !inHead.some((own) => own.rule === rule && own.start + tail.length < end),
    );
    if (shared.length > 0) return shared.map(toFinding).map(({ span: _span, ...finding }) => finding);
  }
  return [];
}
