import { excerpt, type ModuleContext, OjasError, sha256 } from '@ojas/core';
import { type CutRules, cutMarker, type OriginalRange } from '../cutting/cut.js';
import type { Settings } from '../policy.js';
import { OriginalsState, type StoredOriginal } from './originals-state.js';
import { readRange } from './read-range.js';

const REF_CHARS = 16;
const MAX_SOURCE_CHARS = 200;

/** Depends on the text alone, so that cutting it again gives the same bytes. */
export function refOf(text: string): string {
  return sha256(text).slice(0, REF_CHARS);
}

/** The pages of one site count as one source, since a single page is seldom seen twice. */
function sourceKey(source = ''): string {
  return /^https?:\/\/(?:[^/?#@]*@)?([^/?#]+)/.exec(source)?.[1] ?? excerpt(source, MAX_SOURCE_CHARS);
}

/** Keeps the full text of what was cut, the oldest making way for the newest. */
export class Originals {
  readonly #state = new OriginalsState();
  readonly #settings: Settings;
  readonly #context: ModuleContext;

  constructor(settings: Settings, context: ModuleContext) {
    this.#settings = settings;
    this.#context = context;
    context.log.addReducer(this.#state);
  }

  /** A text that was cut before keeps the allowance that it had, so that a cached prefix holds. */
  easingOf(source: string | undefined, ref?: string): number {
    const earlier = ref === undefined ? undefined : this.#state.find(ref);
    return earlier?.easing ?? this.#state.easingOf(sourceKey(source));
  }

  markerFor(text: string, ref: string): CutRules['marker'] {
    const { retrievalTool, maxOriginalsChars } = this.#settings;
    return cutMarker(text.length <= maxOriginalsChars ? { tool: retrievalTool, ref } : undefined);
  }

  /** Returns the text's ref, or `undefined` if there is no room for it. */
  keep(text: string, source: string | undefined, agentId: string): string | undefined {
    const { maxOriginals, maxOriginalsChars } = this.#settings;
    const state = this.#state;
    const ref = refOf(text);
    if (text.length > maxOriginalsChars) return undefined;
    const contentKey = `original:${ref}`;
    if (state.find(ref)) {
      // A log can be restored without its content store.
      const isStored = this.#context.contents.get(contentKey) !== undefined || this.#put(contentKey, text);
      return isStored ? ref : undefined;
    }
    while (state.oldest && (state.size >= maxOriginals || state.chars + text.length > maxOriginalsChars)) {
      this.#release(state.oldest, agentId);
    }
    if (!this.#put(contentKey, text)) return undefined;
    const details = {
      ref,
      contentKey,
      source: sourceKey(source),
      chars: text.length,
      easing: this.easingOf(source),
    };
    this.#context.log.append({ eventType: 'content_cut', detectedBy: 'aahar', agentId, details });
    return ref;
  }

  retrieve(ref: string, range: OriginalRange | undefined): string {
    const { contents, log, agentId } = this.#context;
    const stored = this.#state.find(ref);
    const original = stored && contents.get(stored.contentKey);
    if (!stored || original === undefined) {
      throw new OjasError(
        'NOT_FOUND',
        `No original is kept under "${excerpt(ref, 40)}". Use the ref in a recent marker, or ask the source again.`,
      );
    }
    const text = range ? readRange(original, range) : original;
    const details = { ref, source: stored.source };
    log.append({
      eventType: 'original_retrieved',
      detectedBy: 'aahar',
      agentId,
      details,
      causes: [stored.seq],
    });
    return text;
  }

  /** A full store costs the way back to one original, and must not cost the whole request. */
  #put(contentKey: string, text: string): boolean {
    try {
      this.#context.contents.put(contentKey, text);
      return true;
    } catch (error) {
      if (error instanceof OjasError && error.code === 'LIMIT_EXCEEDED') return false;
      throw error;
    }
  }

  #release({ ref, contentKey, seq }: StoredOriginal, agentId: string): void {
    const { contents, log } = this.#context;
    contents.delete(contentKey);
    const details = { ref, contentKey };
    log.append({ eventType: 'original_released', detectedBy: 'aahar', agentId, details, causes: [seq] });
  }
}
