export interface Line {
  /** With its line ending. */
  text: string;
  /** Code, tables, quotations and the like are not prose, and are never changed. */
  isProse: boolean;
}

/** A fence may stand inside a list or a quotation. */
const OPENING_FENCE = /^([\s>*+\d.)-]*)(`{3,}(?!`)(?=[^`]*$)|~{3,})/;
const BARE_FENCE = /^([\s>]*)(`{3,}|~{3,})\s*$/;
/** Indented code, a table row, a quotation, a heading, markup, a shell prompt, or a line of JSON. */
const VERBATIM = /^(?: {4}| {0,3}[\t|>#<{}[\]"$])/;

/** Inside a fence, `margin` is what its closing line must start with. */
type State = 'prose' | 'unsure' | { margin: string; marks: string };

function advance(state: State, text: string): State {
  if (state === 'unsure') return state;
  if (state === 'prose') {
    const [, prefix = '', marks] = OPENING_FENCE.exec(text) ?? [];
    if (marks !== undefined) return { margin: prefix.replace(/[^\s>]/g, ' '), marks };
    return text.includes('```') ? 'unsure' : 'prose';
  }
  const [, margin, marks] = BARE_FENCE.exec(text) ?? [];
  if (!marks?.startsWith(state.marks)) return state;
  return margin === state.margin ? 'prose' : 'unsure';
}

/**
 * A fence that is never closed runs to the end, as in a reply that was cut short. So does one that could be
 * read in two ways, since a wrong guess would take the next block's code for prose.
 */
export function splitLines(markdown: string): Line[] {
  let state: State = 'prose';
  return markdown.split(/(?<=\n)/).map((text) => {
    const before = state;
    state = advance(state, text);
    return { text, isProse: before === 'prose' && state === 'prose' && !VERBATIM.test(text) };
  });
}
