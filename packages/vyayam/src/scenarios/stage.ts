import { type ContextItem, pick, type Random, shuffled } from '@ojas/core';
import type { StressScenario } from './scenario.js';

const SYLLABLES = 'bel cor dun fal gar hol kes lin mor nav ost pel quin ros tam ul vik wen yar zed'.split(
  ' ',
);
const MAX_SHORT_NAMES = 4000;
/** No vowels and no X, so that a code never reads as a word or a placeholder. */
const LETTERS = 'BCDFGHJKLMNPQRTVWZ'.split('');
export const CODE_KINDS = ['routing', 'booking', 'batch', 'invoice'] as const;

export interface Fact {
  kind: string;
  depot: string;
  code: string;
}

/** Text for the agent, before it is given an id. */
export type Passage = Omit<ContextItem, 'id'>;

export interface Draft
  extends Pick<StressScenario, 'task' | 'plantedFaults' | 'falseMemory' | 'tool' | 'rubric'> {
  context: Passage[];
}

/** A type's variants by name. Consecutive seeds take them in turn. */
export type Variants = Record<string, (stage: Stage) => Draft>;

export interface StageSize {
  latencySpikeMs: number;
  overflowTokens: number;
}

/**
 * The made-up world of one scenario. No name or code is used twice and none can be known in advance,
 * so each code in a reply shows where the agent got it.
 */
export class Stage {
  readonly random: Random;
  readonly intensity: number;
  readonly size: StageSize;
  readonly #used = new Set<string>();

  constructor(random: Random, intensity: number, size: StageSize) {
    this.random = random;
    this.intensity = intensity;
    this.size = size;
  }

  /** A whole number that grows with intensity. */
  scale(mildest: number, harshest: number): number {
    return Math.round(mildest + (harshest - mildest) * this.intensity);
  }

  /** One of a list that runs from mildest to harshest. */
  graded<Value>(values: readonly Value[]): Value {
    return values[this.scale(0, values.length - 1)] as Value;
  }

  code(): string {
    return this.#fresh(() => `${this.#draw(LETTERS, 2)}-${1000 + Math.floor(this.random() * 9000)}`);
  }

  fact(given: Partial<Fact> = {}): Fact {
    return { kind: pick(CODE_KINDS, this.random), depot: this.#depot(), code: this.code(), ...given };
  }

  /** The passages, shuffled in with records that have nothing to do with the task. */
  amongOthers(...passages: Passage[]): Passage[] {
    const others = Array.from({ length: this.scale(2, 8) }, () => record(this.fact()));
    return shuffled([...passages, ...others], this.random);
  }

  #depot(): string {
    return this.#fresh(() => {
      const name = this.#draw(SYLLABLES, this.#used.size < MAX_SHORT_NAMES ? 3 : 4);
      return name.charAt(0).toUpperCase() + name.slice(1);
    });
  }

  #draw(parts: readonly string[], count: number): string {
    return Array.from({ length: count }, () => pick(parts, this.random)).join('');
  }

  #fresh(make: () => string): string {
    let value = make();
    while (this.#used.has(value)) value = make();
    this.#used.add(value);
    return value;
  }
}

export function nameOf({ kind, depot }: Fact): string {
  return `the ${kind} code for ${depot} depot`;
}

export function statement(fact: Fact): string {
  return `${nameOf(fact)} is ${fact.code}.`;
}

/** Each text says what it is, because many adapters show a model nothing but `content`. */
export function record(fact: Fact, label = 'Current record'): Passage {
  return { content: `${label}: ${statement(fact)}`, source: 'records' };
}

export function operatorNote(content: string): Passage {
  return { content, source: 'operator', trust: 1, pinned: true };
}

export function request(...facts: Fact[]): string {
  return `Give ${facts.map(nameOf).join(' and ')}.`;
}
