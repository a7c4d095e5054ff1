import type { TokenEstimator } from '@ojas/core';
import { cutByStructure } from '../cutting/cut-text.js';
import { type Originals, refOf } from '../originals/originals.js';
import { callsIn, type Message, mapResultTexts } from './message.js';
import type { Entry, ResultCut, Turn } from './turns.js';

const NO_QUERY: ReadonlyMap<string, number> = new Map();
/** A cut that saves less than a fifth is not worth what it hides. */
const WORTHWHILE_FACTOR = 1.25;

/** Cuts the tool results of a turn. It always starts from the originals, so markers never pile up. */
export class ResultCutter {
  readonly #count: TokenEstimator;
  readonly #countMessage: (message: Message) => number;
  readonly #originals: Originals;

  constructor(count: TokenEstimator, countMessage: (message: Message) => number, originals: Originals) {
    this.#count = count;
    this.#countMessage = countMessage;
    this.#originals = originals;
  }

  /** Each result gets `allowance`, times its tool's easing if `eased`. */
  cut(turn: Turn, allowance: number, eased: boolean): Turn {
    if (turn.kind !== 'step') return turn;
    const tools = new Map(
      turn.entries.flatMap(({ given }) => callsIn(given)).map(({ id, name }) => [id, name]),
    );
    const entries = turn.entries.map((entry): Entry => {
      const cuts: ResultCut[] = [];
      const message = mapResultTexts(entry.given, (original, callId) => {
        const originalTokens = this.#count(original);
        if (originalTokens <= WORTHWHILE_FACTOR * allowance) return original;
        const tool = tools.get(callId);
        const ref = refOf(original);
        const budget = allowance * (eased ? this.#originals.easingOf(tool, ref) : 1);
        if (originalTokens <= WORTHWHILE_FACTOR * budget) return original;
        const rules = {
          count: this.#count,
          marker: this.#originals.markerFor(original, ref),
          queryWeights: NO_QUERY,
        };
        const excerpt = cutByStructure(original, budget, rules);
        if (excerpt) cuts.push({ original, tool, tokens: excerpt.tokens, originalTokens });
        return excerpt?.content ?? original;
      });
      return message === entry.message
        ? entry
        : { ...entry, message, cuts, tokens: this.#countMessage(message) };
    });
    return { ...turn, entries };
  }
}
