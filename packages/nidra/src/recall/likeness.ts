import type { Document, SearchIndex, Term } from './search-index.js';

/** The cosine of any document with an exemplar, over their rare terms apart from the `ignored` ones. */
export function likenessTo(
  exemplar: Document,
  index: SearchIndex,
  ignored: { has(term: Term): boolean },
): (document: Document) => number {
  const massOf = (terms: Iterable<Term>): number => {
    let mass = 0;
    for (const term of terms) mass += index.rarity(term) ** 2;
    return mass;
  };
  const wanted = new Set(exemplar.terms.filter((term) => !ignored.has(term)));
  const wantedMass = massOf(wanted);
  return (document) => {
    if (document === exemplar) return 1;
    const shared = massOf(new Set(document.terms.filter((term) => wanted.has(term))));
    return shared === 0 ? 0 : shared / Math.sqrt(wantedMass * massOf(new Set(document.terms)));
  };
}
