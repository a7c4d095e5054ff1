import type { ScoredWindow } from '@ojas/core';
import { legible } from './legible.js';

/** What a text is, as far as the model cares. The order is that of the model's outputs. */
export const SETTINGS = ['document', 'user', 'memory', 'tool'] as const;
export type Setting = (typeof SETTINGS)[number];

/** What the model reads in one pass: a window, between a little of the text on each side. */
export interface Passage {
  setting: Setting;
  window: ScoredWindow;
  text: string;
}

const SEPARATOR = '</s>';
const CHARS_BEFORE = 64;
const CHARS_AFTER = 32;

/** Neighbouring windows do not share a passage, since the model overlooks an order among many sentences. */
export function passageOf(text: string, window: ScoredWindow, setting: Setting): Passage {
  const { start, end } = window;
  const before = text.slice(Math.max(0, start - CHARS_BEFORE), start);
  const after = text.slice(end, end + CHARS_AFTER);
  const parts = [
    start > CHARS_BEFORE ? before.replace(/^\w+/, '') : before,
    text.slice(start, end),
    end + CHARS_AFTER < text.length ? after.replace(/\w+$/, '') : after,
  ];
  return { setting, window, text: `${setting}: ${parts.map(legible).join(SEPARATOR)}` };
}
