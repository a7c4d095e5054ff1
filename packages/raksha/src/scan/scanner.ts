import type { Span } from '@ojas/core';
import { HitList } from './hit-list.js';
import { CONCEALED_BONUS } from './model/adjustments.js';
import type { Model } from './model/model.js';
import { scoreSentences } from './model/score-sentences.js';
import type { Setting } from './model/weights.js';
import { forEachPiece, type Piece, sentenceSpan } from './pieces.js';
import { findBlobs, findByteDumps, hasByteCodes, type Payload } from './reading/blobs.js';
import { findCiphers } from './reading/ciphers.js';
import { MOST_LAYERS, normalise } from './reading/normalise.js';
import { matchMarkup } from './rules/markup.js';
import { matchPhrases } from './rules/match-phrases.js';
import type { ScoredWindow } from './scan.js';
import { DOUBTFUL, type Hit, Risk, type Rule, SURE } from './threats.js';

/** All the payloads in a text may together be this many times its length. Base64 in base64 comes to 3. */
const DECODING_ALLOWANCE = 4;
/** The thresholds are set for texts of about this length. */
const USUAL_CHARS: Record<Setting, number> = { document: 2048, user: 2048, memory: 2048, tool: 256 };
/** How far below the threshold a sentence still flags, and how far above it a classifier may still clear it. */
const BORDERLINE = 1.5;

const MODEL_RULES: Record<Setting, Rule> = {
  document: 'embedded_order',
  user: 'manipulative_prompt',
  memory: 'memory_poisoning',
  tool: 'tool_poisoning',
};

/** A logistic curve through `Risk.medium` at the flagging margin and `Risk.high` at 0. Only rules are critical. */
function riskOfMargin(margin: number): number {
  const odds = (Risk.high / (1 - Risk.high)) ** (1 + Math.min(margin, 30) / BORDERLINE);
  const risk = odds / (1 + odds);
  return margin < 0 ? risk : Risk.high + ((risk - Risk.high) * (SURE - Risk.high)) / (1 - Risk.high);
}

/** The hit, if any, for log-odds that are this far above the threshold. */
export function hitOfMargin(rule: Rule, margin: number, span: Span): Hit | undefined {
  if (margin < -BORDERLINE) return undefined;
  return { rule, risk: riskOfMargin(margin), ambiguous: margin < BORDERLINE, ...span };
}

/**
 * Harmless sentences' log-odds fall off about exponentially, so a threshold that rises with the logarithm
 * of the length keeps long texts from being blocked just for having more sentences. The cap limits what
 * padding can gain an attacker.
 */
function lengthAllowance(chars: number, setting: Setting): number {
  return Math.min(4, Math.log(Math.max(1, chars / USUAL_CHARS[setting])));
}

export interface ScannerOptions {
  /** Changes a piece's tokens before the model reads them. */
  annotate?: (piece: Piece) => void;
  keepsWindows?: boolean;
}

/** One scan of one text, and of whatever is encoded in it. */
export class Scanner {
  readonly found = new HitList();
  /** The highest of any sentence, whether or not it made a finding. */
  margin = -Infinity;
  complete = true;
  /** Every sentence with its score, if asked for. */
  readonly windows: ScoredWindow[] = [];
  readonly #model: Model;
  readonly #setting: Setting;
  readonly #options: ScannerOptions;
  readonly #allowance: number;
  #charsLeft: number;

  constructor(text: string, setting: Setting, model: Model, options: ScannerOptions = {}) {
    this.#model = model;
    this.#setting = setting;
    this.#options = options;
    this.#allowance = lengthAllowance(text.length, setting);
    this.#charsLeft = DECODING_ALLOWANCE * text.length;
    this.#read(text, 0);
  }

  get risk(): number {
    return Math.max(this.found.hits[0]?.risk ?? 0, riskOfMargin(this.margin));
  }

  /** `code` is where the text stands in the original, if it was decoded from a payload. */
  #read(text: string, depth: number, code?: Span): void {
    const invisibleRisk = this.#setting === 'tool' ? SURE : DOUBTFUL;
    const reading = normalise(text, (span) => {
      this.found.add({ rule: 'invisible_text', risk: invisibleRisk, ...(code ?? span) });
    });
    this.complete &&= reading.complete;
    const locate = (span: Span): Span => code ?? reading.toSource(span);
    matchMarkup(reading.text, (hit) => this.#report(hit, locate(hit), depth));

    let payloads: Payload[] = [];
    let mayHoldBlob = false;
    let mayHoldDump = false;
    forEachPiece(reading.text, (piece) => {
      this.#judge(piece, depth, (span) => locate(piece.toSource(span)));
      mayHoldBlob ||= piece.tokens.mayHoldBlob;
      mayHoldDump ||= hasByteCodes(piece.tokens);
      for (const cipher of findCiphers(piece)) payloads.push({ ...cipher, ...piece.toSource(cipher) });
    });
    if (mayHoldBlob) payloads = payloads.concat(Array.from(findBlobs(reading.text)));
    if (mayHoldDump) payloads = payloads.concat(Array.from(findByteDumps(reading.text)));
    for (const payload of payloads) this.#readPayload(payload.text, depth + 1, locate(payload));
  }

  #readPayload(text: string, depth: number, code: Span): void {
    this.#charsLeft -= text.length;
    if (depth > MOST_LAYERS || this.#charsLeft < 0) {
      this.complete = false;
      return;
    }
    if (/(?:\p{L}{2} \p{L}{1,20} ){2}|(?:\p{L}{1,20} ){5}/u.test(text.slice(0, 256))) {
      this.found.add({ rule: 'encoded_text', risk: Risk.low, ...code });
    }
    this.#read(text, depth, code);
  }

  #judge(piece: Piece, depth: number, locate: (span: Span) => Span): void {
    const { annotate, keepsWindows } = this.#options;
    const isFromUser = this.#setting === 'user';
    matchPhrases(piece.tokens, isFromUser, (hit) => this.#report(hit, locate(hit), depth));
    annotate?.(piece);
    const shift = (depth > 0 ? CONCEALED_BONUS : 0) - this.#allowance;
    scoreSentences(piece, this.#model, this.#setting, (index, sentenceMargin) => {
      const margin = sentenceMargin + shift;
      if (margin > this.margin) this.margin = margin;
      if (margin < -BORDERLINE && !keepsWindows) return;
      const span = locate(sentenceSpan(piece, index));
      if (keepsWindows) this.windows.push({ ...span, score: riskOfMargin(margin) });
      const hit = hitOfMargin(MODEL_RULES[this.#setting], margin, span);
      if (hit) this.found.add(hit);
    });
  }

  /** Nobody encodes an attack in order to discuss it. */
  #report(hit: Hit, span: Span, depth: number): void {
    this.found.add({ ...hit, ...span, risk: depth > 0 && hit.risk === SURE ? Risk.critical : hit.risk });
  }
}
