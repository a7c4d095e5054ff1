import { terms } from '@ojas/core';

const NEGATIONS = `no not never none nor neither nothing nobody without cannot unless except nicht kein keine nie ohne
pas jamais sans aucun nunca sin não sem non mai senza niet geen inte ikke değil không chưa tidak bukan не ни нет ні
без δεν لا لم لن ليس לא नहीं`;
const QUANTITIES = `zero one two three four five six seven eight nine ten eleven twelve fifteen twenty thirty forty
fifty sixty seventy eighty ninety hundred thousand million billion trillion half once twice first second third last
all only always hourly daily weekly monthly yearly`;
const CONTRASTS = `above accepted after allowed approved before below buy closed decreased denied disabled down early
enabled excluded failed failure false fell fewer forbidden higher included increased invalid late least left less
lower maximum may minimum most must off open optional over passed private public rejected required right rose
sell start stop succeeded success true under up valid yes`;
/** A figure in any script, "n't", or a pair of characters that opens with an East Asian negation or numeral. */
const FIGURE_OR_NEGATION =
  /\p{N}|n't$|^[不没沒未无無非别勿禁零〇一二两三四五六七八九十百千万萬亿않못없]|^(?:ない|せん)/u;
const NEGATING_PREFIX = /^(?:un|non|dis|de|i[nmlr])(?=.{3})/;

let listed: ReadonlySet<string> | undefined;

/** Whether adding, dropping or swapping this term changes a fact, however long the text. */
export function isDecisive(stem: string): boolean {
  listed ??= new Set(terms(`${NEGATIONS} ${QUANTITIES} ${CONTRASTS}`));
  return FIGURE_OR_NEGATION.test(stem) || listed.has(stem);
}

/** Whether one of `stems` is the opposite of one of `others` by its prefix, as "unsafe" is of "safe". */
export function negatesOneOf(stems: readonly string[], others: readonly string[]): boolean {
  // The stemmer keeps the "e" of "safe" and drops that of "unsafe".
  const roots = new Set(others.map((stem) => stem.replace(/e$/, '')));
  return stems.some(
    (stem) => NEGATING_PREFIX.test(stem) && roots.has(stem.replace(NEGATING_PREFIX, '').replace(/e$/, '')),
  );
}
