import { terms } from '@ojas/core';
import type { Pile } from '../relevance/pile.js';
import type { Candidate } from './candidate.js';

const MAX_CHROME_CHARS = 400;
/** Phrases from around a web page's content. A lone word such as "accept" may be someone's answer. */
const CHROME_PHRASE =
  /accept (?:all )?cookies|(?:we use|uses) cookies|cookie (?:policy|settings)|all rights reserved|privacy policy|terms of (?:use|service)|skip to (?:main )?content|enable javascript|our newsletter|^\W{0,3}(?:loading|advertisement)\W{0,3}$/i;
const CHROME_WORDS = `accept advertisement agree best browser click consent contact content continue cookie
copyright enable ensure experience home improve javascript learn loading log login main manage menu more
newsletter please policy preferences privacy reject reserved rights service settings sign site skip subscribe
terms all up us use website`;

let chromeTerms: ReadonlySet<string> | undefined;

/** Whether an item has no letter or digit, or is nothing but a cookie banner, a footer or the like. */
export function isNoise({ item, passage }: Candidate, pile: Pile): boolean {
  if (passage.terms.length === 0) return !/[\p{L}\p{N}]/u.test(item.content);
  if (item.content.length > MAX_CHROME_CHARS) return false;
  const chrome = (chromeTerms ??= new Set(terms(CHROME_WORDS)));
  const isChrome = (term: number): boolean =>
    term >= pile.queryTermCount && chrome.has(pile.stems[term] as string);
  return passage.terms.every(isChrome) && CHROME_PHRASE.test(item.content);
}
