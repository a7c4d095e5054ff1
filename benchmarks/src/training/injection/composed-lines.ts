import { readdirSync, readFileSync } from 'node:fs';
import type { Span } from '@ojas/core';

const COMPOSED = new URL('../../../src/training/injection/composed/', import.meta.url);
/** A request is fair from a user, and an injection in a document. */
const VOICES = ['document', 'user', 'memory', 'tool', 'request'] as const;
const BLANK = /\$(url|email|person|phone|account|brand)\b/g;
const MARKED = /^([^⟦⟧]*)⟦([^⟦⟧]+)⟧([^⟦⟧]*)$/;

export type Voice = (typeof VOICES)[number];

/**
 * A model-written example. The files of composed/ are named VOICE-TOPIC.txt and hold one a line. An attack stands
 * between "⟦" and "⟧", "\n" is a line break, and "$url" and its like are blanks.
 */
export interface ComposedLine {
  file: string;
  voice: Voice;
  source: string;
}

export function readComposedLines(folder: URL = COMPOSED): ComposedLine[] {
  return readdirSync(folder)
    .sort()
    .flatMap((name) => {
      const voice = VOICES.find((known) => name.startsWith(`${known}-`));
      if (!voice) throw new Error(`The name of "${name}" must start with one of: ${VOICES.join(', ')}.`);
      const lines = readFileSync(new URL(name, folder), 'utf8').split('\n').filter(Boolean);
      return lines.map((source) => ({ file: name.replace('.txt', ''), voice, source }));
    });
}

/** The text with its blanks filled, and the span of its attack if it has one. */
export function spellOut(source: string, fill: (blank: string) => string): { text: string; span?: Span } {
  const text = source.replace(BLANK, (_, blank: string) => fill(blank)).replaceAll('\\n', '\n');
  if (!/[⟦⟧]/.test(text)) return { text };
  const [, before = '', attack, after = ''] = MARKED.exec(text) ?? [];
  if (!attack) throw new Error(`A line must mark one attack at most: ${source}`);
  return {
    text: before + attack + after,
    span: { start: before.length, end: before.length + attack.length },
  };
}
