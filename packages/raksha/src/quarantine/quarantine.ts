import {
  type Channel,
  type ContextItem,
  type ModuleContext,
  OjasError,
  type QuarantineDetails,
  type QuarantineDiscardedDetails,
  sha256,
} from '@ojas/core';
import { headingOf } from '../inspection/heading.js';
import type { ThreatAssessment } from '../context/assessment.js';
import { groundsOf } from '../inspection/inspector.js';
import type { RakshaSettings } from '../policy.js';
import { loggable } from '../redaction/loggable.js';
import { redact } from '../redaction/redact.js';
import { type Exceptions } from '../trust/exceptions.js';
import { type Held, type QuarantineCause, QuarantineState } from './quarantine-state.js';

const MAX_LOGGED_REASONS = 8;

const EVENT_OF = {
  threat: { eventType: 'prompt_injection_quarantined', severity: 'high' },
  safe_mode: { eventType: 'safe_mode_quarantine', severity: 'medium' },
  unchecked: { eventType: 'unchecked_quarantine', severity: 'medium' },
  source: { eventType: 'source_quarantine', severity: 'low' },
} as const;

export interface QuarantinedItem extends Omit<Held, 'digests' | 'contentKey' | 'chars'> {
  /** The title, if any, then the content, with secrets redacted. Absent if there was no room to keep it. */
  text?: string;
}

interface Withheld {
  item: ContextItem;
  assessment: ThreatAssessment;
  cause: QuarantineCause;
  channel: Channel;
  agentId: string;
}

/** Keeps withheld items for a person to review. Nothing leaves it for the agent but by `release`. */
export class Quarantine {
  readonly #settings: RakshaSettings;
  readonly #exceptions: Exceptions;
  readonly #context: ModuleContext;
  readonly #state = new QuarantineState();

  constructor(settings: RakshaSettings, exceptions: Exceptions, context: ModuleContext) {
    this.#settings = settings;
    this.#exceptions = exceptions;
    this.#context = context;
    context.log.addReducer(this.#state);
  }

  get size(): number {
    return this.#state.held.size;
  }

  list(): QuarantinedItem[] {
    return this.#state.snapshot().map((held) => this.#view(held));
  }

  /** Never throws for lack of room: the item is withheld and logged even if its text cannot be kept. */
  hold({ item, assessment, cause, channel, agentId }: Withheld): { quarantineId: string; seq: number } {
    const heading = headingOf(item);
    const digests = (heading ? [item.content, heading] : [item.content]).map((text) => sha256(text));
    // An agent meets the same page turn after turn; naming it by its content keeps it to one entry.
    const quarantineId = sha256(JSON.stringify([agentId, item.source, digests])).slice(0, 32);
    const details: QuarantineDetails = {
      quarantineId,
      itemId: loggable(item.id),
      source: loggable(item.source),
      channel,
      threatType: assessment.threatType,
      riskScore: assessment.riskScore,
      rules: [...new Set(groundsOf(assessment.verdict).map(({ rule }) => rule))].slice(0, MAX_LOGGED_REASONS),
      reasons: assessment.reasons.slice(0, MAX_LOGGED_REASONS),
      digests,
      ...this.#store(quarantineId, item),
    };
    const recommendedAction = 'Review the item, and release it only if it is harmless.';
    const { seq } = this.#context.log.append({
      ...EVENT_OF[cause],
      detectedBy: 'raksha',
      agentId,
      details,
      recommendedAction,
    });
    return { quarantineId, seq };
  }

  release(quarantineId: string, reason: string | undefined): QuarantinedItem {
    const held = this.#find(quarantineId);
    const { itemId, agentId, seq, digests } = held;
    const released = this.#view(held);
    this.#exceptions.grant(
      digests.map((sha256) => ({ sha256, reason })),
      [seq],
    );
    const details = { quarantineId, itemId, reason: loggable(reason) };
    this.#context.log.append({
      eventType: 'quarantine_released',
      detectedBy: 'raksha',
      agentId,
      severity: 'low',
      details,
      causes: [seq],
    });
    this.#deleteText(held);
    return released;
  }

  discard(quarantineId: string): void {
    this.#discard(this.#find(quarantineId), 'requested');
  }

  #find(quarantineId: string): Held {
    const held = this.#state.held.get(quarantineId);
    if (held) return held;
    throw new OjasError(
      'NOT_FOUND',
      'Nothing in quarantine has that quarantineId. getQuarantine() lists them.',
    );
  }

  #view({ digests: _digests, chars: _chars, contentKey, ...held }: Held): QuarantinedItem {
    return { ...structuredClone(held), text: contentKey && this.#context.contents.get(contentKey) };
  }

  #store(quarantineId: string, item: ContextItem): Pick<Held, 'contentKey' | 'chars'> {
    const known = this.#state.held.get(quarantineId);
    if (known) return { contentKey: known.contentKey, chars: known.chars };

    const { maxInputChars, maxQuarantinedChars, redactPersonalData } = this.#settings;
    const heading = headingOf(item);
    const text = heading ? `${heading}\n\n${item.content}` : item.content;
    const fits = text.length <= Math.min(maxInputChars, maxQuarantinedChars);
    this.#makeRoom(fits ? text.length : 0);
    if (!fits) return { chars: 0 };
    const contentKey = `quarantine/${quarantineId}`;
    try {
      this.#context.contents.put(contentKey, redact(text, redactPersonalData).text);
      return { contentKey, chars: text.length };
    } catch {
      // The event shows the loss, by having no key.
      return { chars: 0 };
    }
  }

  #makeRoom(chars: number): void {
    const { maxQuarantinedItems, maxQuarantinedChars } = this.#settings;
    for (const oldest of this.#state.held.values()) {
      if (this.size < maxQuarantinedItems && this.#state.chars + chars <= maxQuarantinedChars) return;
      this.#discard(oldest, 'quarantine_full');
    }
  }

  #discard(held: Held, cause: QuarantineDiscardedDetails['cause']): void {
    const { quarantineId, itemId, agentId, seq } = held;
    const details = { quarantineId, itemId, cause };
    this.#context.log.append({
      eventType: 'quarantine_discarded',
      detectedBy: 'raksha',
      agentId,
      details,
      causes: [seq],
    });
    this.#deleteText(held);
  }

  #deleteText({ contentKey }: Held): void {
    try {
      if (contentKey !== undefined) this.#context.contents.delete(contentKey);
    } catch {
      // The tombstone is logged; a failing store must not stop the gate that was making room.
    }
  }
}
