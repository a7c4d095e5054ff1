import { fingerprint } from '@ojas/core';
import type { RecentSet } from './recent-set.js';
import { forEachWord } from './words.js';

const MAX_REQUEST_TERMS = 200;
const MAX_UNGROUNDED = 50;

const COMMON_WORDS = new Set<number>();
forEachWord(
  `the and for that with this from you your are what which have has can please all each also then they their
   them there would like want need how many much who when where any not but into about will should tell give
   find show list make sure thanks hey`,
  (hash) => COMMON_WORDS.add(hash),
);

/** What one run was asked and has been shown, against which its arguments and replies are checked. */
export class Evidence {
  readonly #figures: RecentSet;
  /** Runs share one set of figures, each under its own salt. */
  readonly #salt: number;
  readonly #untouchedTerms = new Set<number>();
  #requestTerms = 0;

  constructor(runId: string, figures: RecentSet) {
    this.#figures = figures;
    this.#salt = fingerprint(runId) | 0;
  }

  /** The share of the request's terms that no call or result has touched. Two extra terms damp a short one. */
  get untouchedShare(): number {
    return Math.round((100 * this.#untouchedTerms.size) / (this.#requestTerms + 2)) / 100;
  }

  /** The first thing that a user says is the request. */
  readPrompt(text: string, fromUser: boolean): void {
    const isRequest = fromUser && this.#requestTerms === 0;
    const terms = this.#untouchedTerms;
    forEachWord(text, (hash, isFigure, length) => {
      if (isFigure) this.#figures.add(hash ^ this.#salt);
      if (isRequest && length > 2 && terms.size < MAX_REQUEST_TERMS && !COMMON_WORDS.has(hash))
        terms.add(hash);
    });
    if (isRequest) this.#requestTerms = terms.size;
  }

  readCall(action: string, input: string, output: string): void {
    forEachWord(`${action} ${input}`, (hash) => this.#untouchedTerms.delete(hash));
    forEachWord(output, (hash, isFigure) => {
      this.#untouchedTerms.delete(hash);
      if (isFigure) this.#figures.add(hash ^ this.#salt);
    });
  }

  /** The distinct figures in a text that the run has not been shown. A lone digit is a count, not a fact. */
  countUngrounded(text: string): number {
    const unseen: number[] = [];
    forEachWord(text, (hash, isFigure, length) => {
      if (!isFigure || length < 2 || unseen.length >= MAX_UNGROUNDED || unseen.includes(hash)) return;
      if (!this.#figures.has(hash ^ this.#salt)) unseen.push(hash);
    });
    return unseen.length;
  }
}
