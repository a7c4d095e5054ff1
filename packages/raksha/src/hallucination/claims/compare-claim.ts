import type { Evidence } from './evidence.js';
import { oppositesOf } from './lexicon.js';
import type { Term } from './read-terms.js';

/** A passage is two neighbouring blocks of this many terms. */
const BLOCK_TERMS = 20;
const MIN_COVERAGE_TO_CONTRADICT = 0.85;
const NEIGHBOURS = [-2, -1, 1, 2];

/** How a claim's terms stand against the evidence. */
export interface Comparison {
  /** All but the framing words. */
  terms: Term[];
  /** Found nowhere in the evidence. */
  unknown: Term[];
  longestUnknownRun: number;
  /** Neighbours in the claim that are not neighbours in the evidence. */
  brokenPairs: number;
  /** The largest share of the claim that any one passage holds. */
  coverage: number;
  /** Names and numbers that the evidence uses only about other things. */
  misplaced: Term[];
  /** Unknown numbers that stand where the evidence has another. */
  changedNumbers: Term[];
  /** Absent, while an opposite occurs somewhere. */
  opposed: Term[];
  /** An opposite stands among the same neighbours. */
  reversed: Term[];
  /** Negated on one side and plain on the other. */
  flipped: Term[];
  /** At odds with a yes-or-no field of structured data. */
  againstField: Term[];
  /** It denies something, and the evidence shares none of the denial. */
  deniesAlone: boolean;
}

function bestCoverage(keys: ReadonlySet<string>, evidence: Evidence): number {
  const hits = new Map<number, number>();
  let best = 0;
  for (const key of keys) {
    let counted = -1;
    for (const place of evidence.placesOf(key)) {
      const block = Math.floor(place / BLOCK_TERMS);
      for (let passage = Math.max(counted + 1, block - 1); passage <= block; passage++) {
        const count = (hits.get(passage) ?? 0) + 1;
        hits.set(passage, count);
        best = Math.max(best, count);
      }
      counted = block;
    }
  }
  return best / keys.size;
}

function longestRun(flags: readonly boolean[]): number {
  let run = 0;
  return flags.reduce((longest, flag) => Math.max(longest, (run = flag ? run + 1 : 0)), 0);
}

/** `all` must hold a term that is not framing. */
export function compareClaim(all: readonly Term[], evidence: Evidence): Comparison {
  const terms = all.filter(({ kind }) => kind !== 'framing');
  const keys = new Set(terms.map(({ key }) => key));
  const isUnknown = terms.map((term) => !evidence.knows(term));
  const neighboursOf = (index: number): Term[] => NEIGHBOURS.flatMap((offset) => terms[index + offset] ?? []);
  const keepsCompany = (key: string, index: number, reach: number): boolean =>
    evidence.has(key) && neighboursOf(index).some((neighbour) => evidence.areNear(key, neighbour.key, reach));
  const followsPrevious = ({ key }: Term, index: number): boolean =>
    index > 0 && evidence.areNear(key, (terms[index - 1] as Term).key, 2);
  const denied = all.filter(({ polarity }) => polarity === 'denied');
  const isStated = (term: Term): boolean => term.polarity !== 'denied';

  return {
    terms,
    unknown: terms.filter((_, index) => isUnknown[index]),
    longestUnknownRun: longestRun(isUnknown),
    brokenPairs: terms.filter((term, index) => index > 0 && !followsPrevious(term, index)).length,
    coverage: bestCoverage(keys, evidence),
    misplaced: terms.filter(
      ({ key, kind }, index) =>
        kind !== 'word' && terms.length > 1 && evidence.has(key) && !keepsCompany(key, index, 4),
    ),
    changedNumbers: terms.filter(
      ({ kind }, index) =>
        kind === 'number' &&
        isUnknown[index] &&
        [-1, 1].some((side) => evidence.hasNumberAt(terms[index + side]?.key ?? '', -side)),
    ),
    opposed: terms.filter(
      (term) =>
        isStated(term) && !evidence.has(term.key) && oppositesOf(term.key).some((key) => evidence.has(key)),
    ),
    reversed: terms.filter(
      (term, index) =>
        isStated(term) &&
        oppositesOf(term.key).some((key) => !keys.has(key) && keepsCompany(key, index, 2)) &&
        !keepsCompany(term.key, index, 8),
    ),
    flipped: [
      ...denied.filter((term) => evidence.disputes(term)),
      // A dropped "not" needs more proof, since any word can fall within one's reach by chance.
      ...terms.filter(
        (term, index) =>
          isStated(term) &&
          evidence.disputes(term) &&
          followsPrevious(term, index) &&
          evidence.opensDenial(term.key),
      ),
    ],
    againstField: terms.filter(
      ({ key, polarity }) => polarity !== 'unclear' && evidence.flagFor(key) === (polarity === 'denied'),
    ),
    deniesAlone:
      denied.length > 0 && denied.every((term) => !evidence.has(term.key) || evidence.disputes(term)),
  };
}

/** A clash of words contradicts only in a sentence that otherwise repeats the evidence. Elsewhere it is usually chance. */
export function isContradicted({
  terms,
  unknown,
  coverage,
  changedNumbers,
  reversed,
  flipped,
  againstField,
}: Comparison): boolean {
  const clashing = new Set([...changedNumbers, ...reversed, ...flipped]);
  const allowance = unknown.filter((term) => clashing.has(term)).length / terms.length;
  return againstField.length > 0 || (clashing.size > 0 && coverage + allowance >= MIN_COVERAGE_TO_CONTRADICT);
}
