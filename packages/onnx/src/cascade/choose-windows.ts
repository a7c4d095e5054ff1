import type { ScoredWindow } from '@ojas/core';
import { hasWords, mayBeSentence } from './legible.js';

/** A window that passed the built-in tier's gate scores more than this. It is always read, so decoy sentences cannot crowd an attack out. */
const ALWAYS_READ = 1e-7;
/** From this score, a window is read even if it is no sentence, such as a record's key. */
const SUSPICIOUS = 0.01;
/** The best of the other windows are read while they fit, with their surroundings, in this share of the text. */
const SHARE = 0.2;
const LEAST_CHARS = 400;
const SURROUNDING_CHARS = 80;
const FEWEST_WINDOWS = 3;
/** A shorter window that the gate turned away is a name or a title. */
const FEWEST_UNSUSPECTED_WORDS = 5;
const SHORT_TEXT = 600;
const LONGEST_WINDOW = 360;

/** In order, with no overlap, and none too long for the model. */
export function tidyWindows(windows: readonly ScoredWindow[]): ScoredWindow[] {
  const tidy: ScoredWindow[] = [];
  let from = 0;
  for (const { start, end, score } of windows.toSorted((a, b) => a.start - b.start || b.score - a.score)) {
    from = Math.max(from, start);
    const step = Math.ceil((end - from) / Math.ceil((end - from) / LONGEST_WINDOW));
    while (from < end) tidy.push({ start: from, end: (from = Math.min(end, from + step)), score });
  }
  return tidy;
}

function mayMatter({ start, end, score }: ScoredWindow, text: string): boolean {
  if (score >= SUSPICIOUS) return true;
  const words = text.slice(start, end);
  return score >= ALWAYS_READ ? mayBeSentence(words) : hasWords(words, FEWEST_UNSUSPECTED_WORDS);
}

/** The built-in tier can overlook an order that is wrapped in many ordinary words, so length counts too. */
function priority({ start, end, score }: ScoredWindow): number {
  return score * (end - start) ** 2;
}

/** The windows that could matter, in the order of the text. */
export function chooseWindows(windows: readonly ScoredWindow[], text: string): ScoredWindow[] {
  const tidy = tidyWindows(windows);
  if (text.length <= SHORT_TEXT) return tidy;
  const ranked = tidy.filter((window) => mayMatter(window, text)).sort((a, b) => priority(b) - priority(a));
  const chosen: ScoredWindow[] = [];
  let allowance = Math.max(LEAST_CHARS, SHARE * text.length);
  for (const window of ranked) {
    allowance -= window.end - window.start + SURROUNDING_CHARS;
    if (window.score >= ALWAYS_READ || allowance >= 0 || chosen.length < FEWEST_WINDOWS) chosen.push(window);
  }
  return chosen.sort((a, b) => a.start - b.start);
}
