import { replaces } from '../meaning/assertion.js';
import type { Differences } from './differences.js';
import { exceptionOf, hasDenial, type Statement } from './statement.js';

/** `duplicate`: the newer adds nothing. `conflict`: it contradicts or replaces the older. */
export type MemoryRelation = 'duplicate' | 'conflict' | 'unrelated';

export interface Comparison {
  relation: MemoryRelation;
  /** Why, in plain English. */
  basis: string;
  /** Set on an unrelated pair that may yet be a rewording. */
  isSimilar?: boolean;
}

export const OWN_CONTENT: Comparison = { relation: 'unrelated', basis: 'Each says something of its own.' };

function conflict(basis: string): Comparison {
  return { relation: 'conflict', basis };
}

function speaksOfOthers(older: Statement, newer: Statement): boolean {
  const { speaker } = older;
  const bothSayI = older.persons.has('I') && newer.persons.has('I');
  if (!bothSayI) return false;
  const speakersDiffer = speaker !== undefined && newer.speaker !== undefined && speaker !== newer.speaker;
  return speakersDiffer || older.isAboutRelative !== newer.isAboutRelative;
}

/** Two plain statements, each with a word in its subject that the other lacks altogether. */
function haveOwnSubjects(older: Statement, newer: Statement): boolean {
  const hasOwn = ({ assertion, places }: Statement, other: Statement): boolean =>
    assertion?.subject.some((root) => places.has(root) && !other.places.has(root)) ?? false;
  return hasOwn(older, newer) && hasOwn(newer, older);
}

/** In "Order 123 was shipped", the number says which order. Another number is another order. */
function numbersItsSubject(
  { tokens: [noun, number, rest], wording }: Statement,
  { added }: Differences,
): boolean {
  const isLabel = noun?.kind === 'word' && added.some(({ token }) => token === number) && rest !== undefined;
  return isLabel && /^(?:the )?[a-z]+ #?\d+ (?:is|was|has|had|[a-z]+ed)\b/.test(wording);
}

/** The cases that need no judgement. */
export function plainRelation(
  older: Statement,
  newer: Statement,
  found: Differences,
): Comparison | undefined {
  if (older.wording === newer.wording) return { relation: 'duplicate', basis: 'The words are the same.' };
  const [before, after] = [older.assertion, newer.assertion];
  if (before && after && before.matter === after.matter && replaces(after, before)) {
    return conflict('They give one thing two values.');
  }

  const { added, dropped, denial, figureChange } = found;
  const sharesNothing =
    added.length === newer.tokens.length && !added.some(({ isContrasted }) => isContrasted);
  const subjectsDiffer =
    speaksOfOthers(older, newer) || haveOwnSubjects(older, newer) || numbersItsSubject(newer, found);
  if (sharesNothing || subjectsDiffer) return OWN_CONTENT;
  if (exceptionOf(older) !== exceptionOf(newer) && added.every(({ token }) => token.excepted)) {
    const extrasAreExceptions = exceptionOf(newer) !== '' || dropped.every(({ token }) => token.excepted);
    if (extrasAreExceptions) return conflict('One makes an exception that the other does not.');
  }
  if (hasDenial(older) !== hasDenial(newer) && denial === 1 && (added.length === 0 || dropped.length === 0)) {
    return conflict('One denies what the other says.');
  }

  const extras = [...added, ...dropped];
  if (extras.length === 0 || hasDenial(older) || hasDenial(newer)) return undefined;
  if (figureChange >= 0 && extras.every(({ token }) => token.kind === 'number')) {
    return conflict('They differ only in a figure.');
  }
  return extras.every(({ isContrasted }) => isContrasted)
    ? conflict('They differ only in words that rule each other out.')
    : undefined;
}
