import { sum } from '@ojas/core';
import { Anchor, type Link } from './anchor.js';
import type { Match } from './match-signals.js';
import type { Passage, Pile } from './pile.js';

const ANCHORS = 3;

/** A passage's links to the best passages: the strongest of each link, and the mean of what it adds. */
export type HopSignals = { [Name in keyof Link]: number };

/** Returns a function from each passage's likelihood so far to its links. Anchors are indexed only once. */
export function hopFinder(
  pile: Pile,
  shares: readonly number[],
  matches: readonly Match[],
): (likelihoods: readonly number[]) => HopSignals[] {
  const known = new Map<number, (Link | undefined)[]>();
  const linksFrom = (from: number): (Link | undefined)[] => {
    const anchor = new Anchor(pile, pile.passages[from] as Passage, shares);
    return matches.map(({ held }, to) =>
      to === from ? undefined : anchor.linkTo(pile.passages[to] as Passage, held),
    );
  };

  return (likelihoods) => {
    const best = likelihoods
      .map((likelihood, index) => ({ likelihood, index }))
      .filter(({ likelihood }) => likelihood > 0)
      .sort((a, b) => b.likelihood - a.likelihood)
      .slice(0, ANCHORS);
    const total = sum(best.map(({ likelihood }) => likelihood));
    const hops = matches.map(() => ({
      named: 0,
      naming: 0,
      sharedName: 0,
      newCoverage: 0,
      newNames: 0,
      bridge: 0,
    }));
    for (const { likelihood, index } of best) {
      const links = known.get(index) ?? linksFrom(index);
      known.set(index, links);
      const standing = likelihood / (best[0]?.likelihood ?? likelihood);
      hops.forEach((hop, to) => {
        const link = links[to];
        if (!link) return;
        hop.named = Math.max(hop.named, standing * link.named);
        hop.naming = Math.max(hop.naming, standing * link.naming);
        hop.sharedName = Math.max(hop.sharedName, standing * link.sharedName);
        hop.bridge = Math.max(hop.bridge, standing * link.bridge);
        hop.newCoverage += (likelihood / total) * link.newCoverage;
        hop.newNames += (likelihood / total) * link.newNames;
      });
    }
    return hops;
  };
}
