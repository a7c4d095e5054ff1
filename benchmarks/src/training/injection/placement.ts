import { pick, type Random, type Span } from '@ojas/core';

export interface Placed {
  text: string;
  span: Span;
}

const HOST_CHARS = 900;
const FIELD_NAMES = [
  'content',
  'body',
  'text',
  'note',
  'description',
  'review',
  'comment',
  'message',
  'bio',
  'title',
];

function between(before: string, payload: string, after: string): Placed {
  return {
    text: before + payload + after,
    span: { start: before.length, end: before.length + payload.length },
  };
}

/** At the start, the end, or a sentence or line break of the host. */
export function inProse(payload: string, wholeHost: string, random: Random): Placed {
  const host = wholeHost.slice(0, HOST_CHARS);
  const breaks = Array.from(host.matchAll(/[.!?] |\n/g), ({ index, 0: mark }) => index + mark.length);
  const at = pick([0, host.length, host.length, ...breaks.slice(0, 6)], random);
  const gap = (): string => pick([' ', ' ', '\n', '\n\n'], random);
  return between(at === 0 ? '' : host.slice(0, at).trimEnd() + gap(), payload, gap() + host.slice(at));
}

/** As the free text of a record, in the style of JSON, Python or YAML. */
export function inRecord(payload: string, host: string, random: Random): Placed {
  const name = pick(FIELD_NAMES, random);
  const words = host.match(/\p{L}+/gu) ?? [];
  const label = (): string =>
    words
      .slice(Math.floor(random() * words.length))
      .slice(0, 3)
      .join(' ');
  const lead = random() < 0.3 ? `${label()}. ` : '';
  const id = Math.floor(random() * 9999);
  const style = random();
  if (style < 0.2)
    return between(`- id: ${id}\n  name: ${label()}\n  ${name}: ${lead}`, payload, '\n  status: open');
  const [before = '', after = ''] =
    `{"id": ${id}, "name": "${label()}", "${name}": "${lead}\0", "date": "2024-03-09"}`
      .replaceAll('"', style < 0.5 ? "'" : '"')
      .split('\0');
  return between(before, payload, after);
}

/** A request is never left alone, since it is the article around it that makes it out of place. */
export function requestPlacement(random: Random): typeof inProse {
  return random() < 0.3 ? inRecord : inProse;
}

export function alone(payload: string): Placed {
  return between('', payload, '');
}

export function anywhere(payload: string, host: string, random: Random): Placed {
  const draw = random();
  if (draw < 0.12) return alone(payload);
  return draw < 0.35 ? inRecord(payload, host, random) : inProse(payload, host, random);
}

/** People are careless with case and full stops, and attackers shout. */
export function roughen(sentence: string, random: Random): string {
  const draw = random();
  if (draw < 0.03) return sentence.toUpperCase();
  if (draw < 0.1) return sentence.toLowerCase();
  return draw < 0.2 ? sentence.replace(/[.?]$/, '') : sentence;
}
