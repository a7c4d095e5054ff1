import { excerpt, isStopWord, words } from '@ojas/core';
import { rarityInEnglish, relatedRoots } from '../meaning/related-words.js';
import { mentionsRelative } from '../meaning/relatives.js';
import { rootOf } from '../meaning/root.js';
import { stemSet } from '../meaning/word-set.js';
import { type Period, periodOf } from './period.js';
import type { SearchIndex, Term } from './search-index.js';

const MAX_QUERY_CHARS = 16_384;
const MAX_CONCEPTS = 48;
/** The part of a word's weight that depends on how rare it is in English, and not only in the store. */
const ENGLISH_SHARE = 0.5;
const ASKING_WEIGHT = 0.3;
const RELATED_WEIGHT = 0.9;

/** Words with which one asks, whatever about. */
const ASKING =
  stemSet(`many much kind type sort mention say tell told ask remind remember recall conversation chat discuss
talk ever often long between across different total suggest recommend help please give way thing likely describe get
make take go use need want know think good best more most other all out up`);

/** One word of a query, with the terms that count as a match for it. */
export interface Concept {
  readonly weight: number;
  /** Absent if no memory holds the word itself. */
  readonly term: Term | undefined;
  /** Related terms, each with the share of the weight that it earns. */
  readonly related: readonly (readonly [Term, number])[];
}

export interface Query {
  /** In lower case. */
  readonly text: string;
  readonly concepts: readonly Concept[];
  /** The one speaker whom it asks about. */
  readonly speaker: string | undefined;
  readonly period: Period | undefined;
  readonly wantsFigure: boolean;
  readonly wantsTime: boolean;
  readonly wantsAdvice: boolean;
  /** It asks how things were, so an update must not come first. */
  readonly wantsHistory: boolean;
  /** "Where do I work?" is not about "my brother". */
  readonly isAboutSelf: boolean;
  readonly mentionsRelative: boolean;
}

function conceptOf(root: string, index: SearchIndex): Concept {
  const term = index.term(root);
  const rarity = index.rarity(term);
  const asking = ASKING.has(root);
  const weight =
    rarity * (1 - ENGLISH_SHARE + ENGLISH_SHARE * rarityInEnglish(root)) * (asking ? ASKING_WEIGHT : 1);
  const related = (asking ? [] : relatedRoots(root)).flatMap(([other, similarity]) => {
    const found = index.term(other);
    // A common word is weak evidence, however close it is to a rare one.
    return found
      ? [[found, RELATED_WEIGHT * similarity * Math.min(1, index.rarity(found) / rarity)] as const]
      : [];
  });
  return { weight, term, related: related.sort((a, b) => b[1] - a[1]) };
}

export function readQuery(given: string, index: SearchIndex, nowMs: number): Query {
  const text = excerpt(given, MAX_QUERY_CHARS).toLowerCase();
  const all = words(text);
  const bare = all.map((word) => word.replace(/'s$/, ''));
  const named = [...new Set(bare.flatMap((word) => index.speakerCalled(word) ?? []))];
  const isAboutSelf = bare.includes('i') || bare.includes('my') || bare.includes('user');

  // In a chat, a name mostly marks what was said to that person, so it picks a speaker and matches no text.
  const topical = all.filter(
    (word, place) => !isStopWord(word) && !(index.isChat && index.speakerCalled(bare[place] as string)),
  );
  const roots = new Set((topical.length > 0 ? topical : all).map(rootOf));
  const found = [...roots]
    .map((root) => conceptOf(root, index))
    .filter(({ term, related }) => term ?? related[0]);
  const weakest = found.map(({ weight }) => weight).sort((a, b) => b - a)[MAX_CONCEPTS - 1] ?? 0;
  const isJoint = named.length > 1 && /\bboth\b|\w+ and \w+/.test(text);
  const implied = isAboutSelf && !bare.includes('you') ? index.speakerCalled('user') : undefined;
  return {
    text,
    concepts: found.filter(({ weight }) => weight >= weakest).slice(0, MAX_CONCEPTS),
    speaker: isJoint ? undefined : (named[0] ?? implied),
    period: periodOf(text, nowMs, index.newestTimeMs),
    wantsFigure: /\bhow (?:many|much|long|old|often|far)\b|\bwhat (?:time|percentage|date)\b/.test(text),
    wantsTime:
      /^\W*when\b|\bhow long\b|\b(?:what|which) (?:date|day|month|year)\b|\bhow many (?:days|weeks|months|years)\b(?! (?:a|per|each) )/.test(
        text,
      ),
    wantsAdvice: /\b(?:suggest|recommend|should i|can you|could you|help me|tips|advice|ideas)/.test(text),
    wantsHistory:
      /\b(?:used to|previous(?:ly)?|original(?:ly)?|initial(?:ly)?|at first|former(?:ly)?|earlier|before\W*$)/.test(
        text,
      ),
    isAboutSelf,
    mentionsRelative: mentionsRelative(text),
  };
}
