import { sum } from '@ojas/core';
import { Anchor, type Link, type Links } from './anchor.js';
import type { Match } from './match-signals.js';
import type { Passage, Pile } from './pile.js';

const ANCHORS = 3;

/** A passage's links to the best passages: the strongest of each link, and the mean of what it adds. */
export type HopSignals = { [Name in keyof Link]: number };

/** The places of the greatest likelihoods above 0, greatest first. */
function bestOf(likelihoods: readonly number[]): number[] {
  const best: number[] = [];
  const at = (place: number): number => likelihoods[best[place] ?? -1] ?? 0;
  let least = 0;
  likelihoods.forEach((likelihood, index) => {
    if (likelihood <= least) return;
    let place = 0;
    while (at(place) >= likelihood) place++;
    best.splice(place, 0, index);
    best.splice(ANCHORS);
    least = at(ANCHORS - 1);
  });
  return best;
}

/**
 * Returns a function from the passages' likelihoods so far to each one's links. Anchors are indexed only
 * once, and signals are made on demand, since holding them for a whole pile costs more than making them.
 */
export function hopFinder(
  pile: Pile,
  shares: readonly number[],
  matches: readonly Match[],
): (likelihoods: readonly number[]) => (index: number) => HopSignals {
  const known = new Map<number, Links>();
  const linksFrom = (from: number): Links => {
    const links =
      known.get(from) ?? new Anchor(pile, pile.passages[from] as Passage, shares).linkAll(matches);
    known.set(from, links);
    return links;
  };

  return (likelihoods) => {
    const best = bestOf(likelihoods);
    const tops = best.map((index) => likelihoods[index] as number);
    const anchors = best.map((index, place) => ({
      links: linksFrom(index),
      standing: (tops[place] as number) / (tops[0] as number),
      share: (tops[place] as number) / sum(tops),
    }));
    return (to) => {
      let named = 0;
      let naming = 0;
      let sharedName = 0;
      let newCoverage = 0;
      let newNames = 0;
      let bridge = 0;
      for (const { links, standing, share } of anchors) {
        named = Math.max(named, standing * (links.named[to] as number));
        naming = Math.max(naming, standing * (links.naming[to] as number));
        sharedName = Math.max(sharedName, standing * (links.sharedName[to] as number));
        bridge = Math.max(bridge, standing * (links.bridge[to] as number));
        newCoverage += share * (links.newCoverage[to] as number);
        newNames += share * (links.newNames[to] as number);
      }
      return { named, naming, sharedName, newCoverage, newNames, bridge };
    };
  };
}
