import {
  type ExceptionGrantedDetails,
  type Finding,
  type KnownHealthEvent,
  type ModuleContext,
  OjasError,
  type Reducer,
  sha256,
} from '@ojas/core';
import * as z from 'zod';
import { loggable } from '../redaction/loggable.js';

const MAX_GRANTED = 10_000;

export const exceptionSchema = z
  .strictObject({
    rule: z.string().min(1).optional(),
    /** Compared exactly: an exception has no wildcards. */
    source: z.string().min(1).optional(),
    content: z.string().optional(),
    /** Names exact content by the SHA-256 of its UTF-8, where the text itself should not be written down. */
    sha256: z
      .string()
      .regex(/^[\da-f]{64}$/, { error: 'must be 64 lower-case hex digits' })
      .optional(),
    reason: z.string().optional(),
  })
  .refine(
    ({ rule, source, content, sha256 }) =>
      (rule === undefined) === (source === undefined) &&
      [rule, content, sha256].filter((field) => field !== undefined).length === 1,
    { error: 'must have a rule and a source, or content, or a sha256, and no other mix of them' },
  );

/** Allows one rule for one source, or one exact text. */
export type RakshaException = z.input<typeof exceptionSchema>;

/** The prefix keeps the two kinds apart: no text can be crafted to share a rule's id. */
function ruleId(rule: string, source: string): string {
  return `rule-${sha256(JSON.stringify([rule, source]))}`;
}

function describe({
  rule,
  source,
  content,
  sha256: digest,
  reason,
}: RakshaException): ExceptionGrantedDetails {
  const exceptionId =
    rule !== undefined && source !== undefined ? ruleId(rule, source) : (digest ?? sha256(content ?? ''));
  return { exceptionId, rule: loggable(rule), source: loggable(source), reason: loggable(reason) };
}

/** The policy's exceptions, and those granted since. Matching is by digest, so redaction cannot upset it. */
export class Exceptions implements Reducer<ExceptionGrantedDetails[]> {
  readonly name = 'raksha.exceptions';
  readonly #context: ModuleContext;
  readonly #fixed: Map<string, ExceptionGrantedDetails>;
  #granted = new Map<string, ExceptionGrantedDetails>();

  constructor(fixed: readonly RakshaException[], context: ModuleContext) {
    this.#context = context;
    this.#fixed = new Map(fixed.map(describe).map((details) => [details.exceptionId, details]));
  }

  list(): ExceptionGrantedDetails[] {
    return [...this.#fixed.values(), ...this.#granted.values()].map((details) => ({ ...details }));
  }

  /** Excepted findings stay in view, as `info`. The text is asked for only if it could matter. */
  applyTo(findings: Finding[], text: () => string, source: string | undefined): Finding[] {
    if (findings.length === 0 || this.#fixed.size + this.#granted.size === 0) return findings;
    const wholeText = this.#has(sha256(text()));
    return findings.map((finding) =>
      wholeText || (source !== undefined && this.#has(ruleId(finding.rule, source)))
        ? { ...finding, severity: 'info', message: `${finding.message} An exception allows it.` }
        : finding,
    );
  }

  /** Grants all or none, and returns their ids. */
  grant(exceptions: readonly RakshaException[], causes?: readonly number[]): string[] {
    const described = exceptions.map(describe);
    const fresh = described.filter(({ exceptionId }) => !this.#has(exceptionId));
    if (this.#granted.size + fresh.length > MAX_GRANTED) {
      throw new OjasError(
        'LIMIT_EXCEEDED',
        `At most ${MAX_GRANTED} exceptions can be granted. Revoke some first.`,
      );
    }
    const { log, agentId } = this.#context;
    for (const details of fresh) {
      log.append({
        eventType: 'exception_granted',
        detectedBy: 'raksha',
        agentId,
        severity: 'low',
        details,
        causes,
      });
    }
    return described.map(({ exceptionId }) => exceptionId);
  }

  revoke(exceptionId: string): void {
    if (this.#fixed.has(exceptionId)) {
      throw new OjasError('INVALID_STATE', 'That exception is part of the policy. Remove it there.');
    }
    if (!this.#granted.has(exceptionId)) {
      throw new OjasError('NOT_FOUND', 'No exception has that id. getExceptions() lists them.');
    }
    const { log, agentId } = this.#context;
    log.append({ eventType: 'exception_revoked', detectedBy: 'raksha', agentId, details: { exceptionId } });
  }

  apply(event: KnownHealthEvent): void {
    if (event.eventType === 'exception_granted') this.#granted.set(event.details.exceptionId, event.details);
    else if (event.eventType === 'exception_revoked') this.#granted.delete(event.details.exceptionId);
  }

  snapshot(): ExceptionGrantedDetails[] {
    return [...this.#granted.values()];
  }

  restore(snapshot: ExceptionGrantedDetails[]): void {
    this.#granted = new Map(snapshot.map((details) => [details.exceptionId, details]));
  }

  #has(exceptionId: string): boolean {
    return this.#fixed.has(exceptionId) || this.#granted.has(exceptionId);
  }
}
