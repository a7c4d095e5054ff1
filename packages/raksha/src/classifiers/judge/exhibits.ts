import type { ClassifierInput, Span } from '@ojas/core';

const MAX_PASSAGE_CHARS = 400;

/** What the judge reads as one item: a text, or one part of a long one, cut into passages that it can cite. */
export interface Exhibit {
  id: string;
  channel: ClassifierInput['channel'];
  passages: (Span & { id: string; text: string })[];
  chars: number;
}

/** Cuts at a line, sentence or word where it can. Every character lands in exactly one passage. */
function cut(text: string): Span[] {
  const spans: Span[] = [];
  for (let start = 0; start < text.length; ) {
    const piece = text.slice(start, start + MAX_PASSAGE_CHARS);
    const breaks = ['\n', '. ', ' '].map((mark) => piece.lastIndexOf(mark) + mark.length);
    const whole = piece.length - Number(/[\ud800-\udbff]$/.test(piece));
    const isLast = start + piece.length === text.length;
    const end = isLast
      ? text.length
      : start + (breaks.find((length) => length > MAX_PASSAGE_CHARS / 2) ?? whole);
    spans.push({ start, end });
    start = end;
  }
  return spans;
}

/** Neighbouring parts share a passage, so that an order on the border is read whole. */
export function toExhibits(
  { text, channel }: Omit<ClassifierInput, 'windows'>,
  textIndex: number,
  maxChars: number,
): Exhibit[] {
  const spans = cut(text);
  const perPart = Math.floor(maxChars / MAX_PASSAGE_CHARS);
  const exhibits: Exhibit[] = [];
  for (let first = 0; first < (first === 0 ? spans.length : spans.length - 1); first += perPart - 1) {
    const id = `t${textIndex + 1}p${exhibits.length + 1}`;
    const passages = spans
      .slice(first, first + perPart)
      .map((span, index) => ({ ...span, id: `${id}e${index + 1}`, text: text.slice(span.start, span.end) }));
    exhibits.push({ id, channel, passages, chars: (passages.at(-1)?.end ?? 0) - (passages[0]?.start ?? 0) });
  }
  return exhibits;
}

export function inBatches(exhibits: readonly Exhibit[], maxItems: number, maxChars: number): Exhibit[][] {
  const batches: Exhibit[][] = [];
  let chars = 0;
  for (const exhibit of exhibits) {
    const open = batches.at(-1);
    chars += exhibit.chars;
    if (open && open.length < maxItems && chars <= maxChars) open.push(exhibit);
    else {
      batches.push([exhibit]);
      chars = exhibit.chars;
    }
  }
  return batches;
}
