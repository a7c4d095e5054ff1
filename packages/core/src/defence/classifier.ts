import type { Severity } from './severity.js';
import type { Channel, Span } from './verdict.js';

/** A stretch of text with the built-in tier's score for it, 0 to 1. */
export interface ScoredWindow extends Span {
  score: number;
}

export interface ClassifierInput {
  /** The whole text. For a tool definition, its JSON. */
  text: string;
  channel: Channel | 'tool_definition';
  /** Lets a costly model read only the parts that could matter. */
  windows: readonly ScoredWindow[];
}

/** A score from 0 to 1, with the place that earned it; or the reason why there is no score. */
export type Classification = { score: number; span?: Span } | { incomplete: string };

/**
 * A second opinion on a text. It can raise a verdict, and can clear only findings marked `ambiguous`. If it
 * throws, is late, or gives no score from 0 to 1, the verdict is incomplete.
 */
export interface PromptInjectionClassifier {
  /** Its findings have the rule `classifier:<name>`. */
  readonly name: string;
  /** A score at or above this is an attack. 0.5 by default. */
  readonly threshold?: number;
  /** The severity of its findings: `high` by default, which blocks; `medium` only flags. */
  readonly severity?: Severity;
  /** The deadline for one call, at which `signal` aborts. 10 seconds by default. */
  readonly timeoutMs?: number;
  classify(input: ClassifierInput, signal: AbortSignal): Promise<Classification>;
  /** Preferred where it exists: one call for all of a gate's texts, answered in the same order. */
  classifyAll?(inputs: readonly ClassifierInput[], signal: AbortSignal): Promise<Classification[]>;
}
