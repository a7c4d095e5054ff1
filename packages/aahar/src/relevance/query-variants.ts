const MIN_SHARED_CHARS = 4;
const MIN_SHARED_SHARE = 0.6;
const MAX_PER_PREFIX = 8;

function areVariants(one: string, other: string): boolean {
  let shared = 0;
  while (shared < one.length && one[shared] === other[shared]) shared++;
  return shared >= MIN_SHARED_SHARE * Math.max(one.length, other.length);
}

/**
 * Maps terms of the passages to the `missing` query terms that they mostly share a start with. It catches
 * late typos, and endings that the English stemmer does not know. A term that is present needs no such help.
 */
export function queryVariants(
  stems: readonly string[],
  missing: readonly number[],
  queryTermCount: number,
): Map<number, number> {
  const byPrefix = new Map<string, number[]>();
  for (const term of missing) {
    const stem = stems[term] as string;
    if (stem.length < MIN_SHARED_CHARS || /\d/.test(stem)) continue;
    const prefix = stem.slice(0, MIN_SHARED_CHARS);
    byPrefix.set(prefix, [...(byPrefix.get(prefix) ?? []), term].slice(0, MAX_PER_PREFIX));
  }
  const variants = new Map<number, number>();
  for (let term = queryTermCount; byPrefix.size > 0 && term < stems.length; term++) {
    const stem = stems[term] as string;
    const meant = byPrefix
      .get(stem.slice(0, MIN_SHARED_CHARS))
      ?.find((wanted) => areVariants(stem, stems[wanted] as string));
    if (meant !== undefined) variants.set(term, meant);
  }
  return variants;
}
