import type { CutRules } from './cut.js';
import { cutLines } from './cut-lines.js';
import { fitPieces } from './fit-pieces.js';
import { joinMembers, jsonMembers } from './json-members.js';
import { queryMatches } from './query-match.js';

/** Each level reads its text again, so this keeps the work linear. */
const MAX_DEPTH = 8;
/** A member cut to less than this would be all marker. */
const MIN_MEMBER_TOKENS = 60;
/** Set aside for a container's own marker and for rounding. */
const FRAME_TOKENS = 40;

/** The size to which the largest are cut so that all fit: small fields stay whole, and large ones share the rest. */
function fairShare(sizes: readonly number[], budget: number): number {
  let room = budget;
  let waiting = sizes.length;
  for (const size of sizes.toSorted((a, b) => a - b)) {
    if (size > room / waiting) break;
    room -= size;
    waiting--;
  }
  return room / Math.max(1, waiting);
}

function cutString(json: string, budget: number, rules: CutRules, path: string): string | undefined {
  const escaped = { ...rules, count: (text: string) => rules.count(JSON.stringify(text)) };
  const cut = cutLines(JSON.parse(json) as string, budget, escaped, path);
  return cut === undefined ? undefined : JSON.stringify(cut);
}

/** Valid JSON with whole members, as they were written, and a marker in place of each range left out. */
export function cutJson(
  json: string,
  budget: number,
  rules: CutRules,
  path = '',
  depth = 0,
): string | undefined {
  if (json.startsWith('"')) return cutString(json, budget, rules, path);
  const members = depth < MAX_DEPTH ? jsonMembers(json) : [];
  if (members.length === 0) return undefined;

  const isArray = json.startsWith('[');
  const room = budget - FRAME_TOKENS;
  const sizes = members.map(({ label, value }) => rules.count(label + value) + 1);
  // Whole records serve better than the stubs of many, so an array cuts only a first record that cannot fit.
  const share = isArray ? room : Math.max(MIN_MEMBER_TOKENS, fairShare(sizes, room));
  let cutsLeft = share < MIN_MEMBER_TOKENS ? 0 : Math.floor(budget / share);
  const texts = members.map(({ label, value, step }, index) => {
    const tooLarge = (sizes[index] as number) > share && (!isArray || index === 0) && cutsLeft-- > 0;
    const cut = tooLarge
      ? cutJson(value, share - rules.count(label) - 1, rules, `${path}/${step}`, depth + 1)
      : value;
    return label + (cut ?? value);
  });
  const gap = (first: number, last: number): string => {
    const marker = rules.marker({ unit: 'elements', from: first + 1, to: last + 1, path }, members.length);
    return JSON.stringify(marker) + (isArray ? '' : ':null');
  };
  const weights = queryMatches(texts, rules).map((match, index) => match ** 2 + 0.5 / (1 + index));
  const join = (parts: string[]): string => joinMembers(json, parts);
  if (rules.count(join(texts)) <= budget) return join(texts);
  const markerAlone = join([gap(0, members.length - 1)]);
  return (
    fitPieces({ texts, weights, gap, join }, budget, rules.count) ??
    (rules.count(markerAlone) <= budget ? markerAlone : undefined)
  );
}
