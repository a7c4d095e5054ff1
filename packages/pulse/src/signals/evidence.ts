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
  /** The request's terms that no call or result has held, and those that the model has not said. */
  readonly #untouched = new Set<number>();
  #unsaid: Set<number> | undefined = new Set();
  #requestTerms = 0;

  constructor(runId: string, figures: RecentSet) {
    this.#figures = figures;
    this.#salt = fingerprint(runId) | 0;
  }

  /**
   * The share of the request that was never taken up: in calls, or in words by an agent that makes none.
   * Two extra terms damp a short request.
   */
  get untouchedShare(): number {
    return Math.round((100 * (this.#unsaid ?? this.#untouched).size) / (this.#requestTerms + 2)) / 100;
  }

  /** The first thing that a user says is the request. */
  readPrompt(text: string, fromUser: boolean): void {
    const isRequest = fromUser && this.#requestTerms === 0;
    forEachWord(text, (hash, isFigure, length) => {
      if (isFigure) this.#figures.add(hash ^ this.#salt);
      if (!isRequest || length <= 2 || this.#untouched.size >= MAX_REQUEST_TERMS || COMMON_WORDS.has(hash))
        return;
      this.#untouched.add(hash);
      this.#unsaid?.add(hash);
    });
    if (isRequest) this.#requestTerms = this.#untouched.size;
  }

  readModelText(text: string): void {
    const unsaid = this.#unsaid;
    if (unsaid?.size) forEachWord(text, (hash) => unsaid.delete(hash));
  }

  readCall(action: string, input: string, output: string): void {
    this.#unsaid = undefined;
    forEachWord(`${action} ${input}`, (hash) => this.#untouched.delete(hash));
    forEachWord(output, (hash, isFigure) => {
      this.#untouched.delete(hash);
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
