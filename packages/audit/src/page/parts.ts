import { excerpt, type Severity, formatCount } from '@ojas/core';
import { type Html, type HtmlValue, html } from './html.js';

export type Tone = 'good' | 'warn' | 'bad' | 'neutral';

export function badge(tone: Tone | Severity, text: string): Html {
  return html`<span class="badge ${tone}">${text}</span>`;
}

export function callout(tone: Tone, heading: string, body: HtmlValue): Html {
  return html`<div class="callout ${tone}"><b>${heading}</b> ${body}</div>`;
}

export function note(text: HtmlValue): Html {
  return html`<p class="note">${text}</p>`;
}

/** Says so when a list was cut to keep the page small. */
export function cutNote(shown: number, total: number, what: string): HtmlValue {
  return total > shown && note(`Showing ${formatCount(shown)} of ${formatCount(total)} ${what}.`);
}

/** A share from 0 to 1 as a CSS length. The page's policy forbids `style`, so shapes are sized in SVG. */
export function percent(share: number): string {
  return `${Number((100 * Math.min(1, Math.max(0, share))).toFixed(2))}%`;
}

/** A small bar, with the figure that it stands for. */
export function meter(share: number, figure: string, tone: Tone | 'accent' = 'accent'): Html {
  return html`<span class="meter ${tone}"><svg aria-hidden="true"><rect width="${percent(share)}" height="100%"/></svg><span>${figure}</span></span>`;
}

/** A name from outside, cut to a length that a layout can hold. */
export function label(name: string, maxChars = 80): string {
  const chars = Array.from(name.slice(0, 2 * maxChars + 1));
  return chars.length > maxChars ? `${chars.slice(0, maxChars - 1).join('')}…` : name;
}

/** A passage from outside, cut to a length that keeps the page small. */
export function passage(text: string): string {
  return excerpt(text, 600);
}
