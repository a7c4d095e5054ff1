const STOP_WORDS = `a about also am an and any are as at be because been being both but by can could did do does
doing each for from had has have having he her here hers herself him himself his how i i'd i'll i'm i've if in
into is it it's its itself just me might my myself of on onto or our ours ourselves shall she should so some
such than that that's the their theirs them themselves then there there's these they they're this those to too
upon very was we we're were what what's when where whether which while who whom whose why will with would you
you're your yours yourself`;

let stopWords: ReadonlySet<string> | undefined;

/**
 * Whether a lower-case English word says nothing about a topic. Negations ("not", "never") and words of
 * order or amount ("before", "more") change what a statement means, so they are not stop words.
 */
export function isStopWord(word: string): boolean {
  stopWords ??= new Set(STOP_WORDS.split(/\s/));
  return stopWords.has(word);
}
