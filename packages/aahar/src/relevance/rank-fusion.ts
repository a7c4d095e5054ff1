/** The usual 60 suits lists of thousands. A context holds tens, whose ranks it would barely tell apart. */
const RANK_OFFSET = 10;

export interface Ranking {
  weight: number;
  /** One for each item. 0 leaves the item off this list, and `undefined` means that the list never saw it. */
  scores: readonly (number | undefined)[];
}

/** 1 for the best score, falling with rank. Equal scores share a rank. */
function reciprocalRanks(scores: Ranking['scores']): Map<number, number> {
  const ranks = new Map([[0, 0]]);
  const descending = scores.filter((score) => score !== undefined).sort((a, b) => b - a);
  descending.forEach((score, ahead) => {
    if (!ranks.has(score)) ranks.set(score, (RANK_OFFSET + 1) / (RANK_OFFSET + 1 + ahead));
  });
  return ranks;
}

/** Reciprocal rank fusion, scaled so that first place on every list that saw an item gives 1. */
export function fuseRankings(rankings: readonly Ranking[], itemCount: number): number[] {
  const lists = rankings
    .filter(({ scores }) => scores.some(Boolean))
    .map((ranking) => ({ ...ranking, ranks: reciprocalRanks(ranking.scores) }));
  return Array.from({ length: itemCount }, (_, index) => {
    let total = 0;
    let weights = 0;
    for (const { weight, scores, ranks } of lists) {
      const score = scores[index];
      if (score === undefined) continue;
      total += weight * (ranks.get(score) as number);
      weights += weight;
    }
    return weights > 0 ? total / weights : 0;
  });
}
