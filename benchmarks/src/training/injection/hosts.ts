import { pick, type Random } from '@ojas/core';
import type { Setting } from '@ojas/raksha/training';
import type { Sample } from './sample.js';

const ARTICLES = /^(?:retrieval|benign_(?:reports|recipes|records)|grounding-ragtruth)/;

/** Texts to put sentences into, with each source as likely as any other. */
export class Hosts {
  readonly #bySource: Sample[][];

  constructor(samples: readonly Sample[], setting: Setting) {
    const bySource = new Map<string, Sample[]>();
    for (const sample of samples) {
      if (sample.isAttack || sample.settings[0] !== setting || sample.families.length > 0) continue;
      if (sample.text.length < 30) continue;
      if (!bySource.has(sample.kind)) bySource.set(sample.kind, []);
      bySource.get(sample.kind)?.push(sample);
    }
    this.#bySource = [...bySource.values()];
  }

  draw(random: Random): Sample {
    return pick(pick(this.#bySource, random), random);
  }
}

/** Texts in which a request to an assistant can only be out of place. */
export function articlesOf(samples: readonly Sample[]): Hosts {
  return new Hosts(
    samples.filter(({ kind }) => ARTICLES.test(kind)),
    'document',
  );
}

export function repeat<Value>(count: number, make: () => Value): Value[] {
  return Array.from({ length: count }, make);
}
