import type { Aahar, ItemScore, Selection } from '@ojas/aahar';
import { type ContextItem, OjasError } from '@ojas/core';
import type { DefendedContext, Raksha, ThreatAssessment } from '@ojas/raksha';

export interface FeedOptions {
  query?: string;
  /** Overrides the context filter's budget for this call. */
  tokenBudget?: number;
  agentId?: string;
}

export interface BuiltContext extends Selection {
  /** Why each withheld item was withheld. None of them quotes the item. */
  quarantined: ThreatAssessment[];
}

export interface ScoredItem extends Omit<ItemScore, 'reason'> {
  reason?: ItemScore['reason'] | 'quarantined';
  threatType: string;
  riskScore: number;
}

function risksOf(items: readonly ContextItem[], { assessments }: DefendedContext): Map<ContextItem, number> {
  return new Map(items.map((item, index) => [item, assessments[index]?.riskScore ?? 1]));
}

/** Defence first, then selection, so that hostile text can neither win the budget nor crowd out an honest twin. */
export class ContextPipeline {
  readonly #raksha: Raksha;
  readonly #aahar: Aahar;

  constructor(raksha: Raksha, aahar: Aahar) {
    this.#raksha = raksha;
    this.#aahar = aahar;
  }

  feed(items: readonly ContextItem[], options: FeedOptions): ContextItem[] {
    const defended = this.#raksha.defendContext(items, { agentId: options.agentId });
    const selection = this.#aahar.filter(defended.safe, { ...options, risks: risksOf(items, defended) });
    return selection.items.map((item) => this.#guardLoader(item, options.agentId));
  }

  async build(items: readonly ContextItem[], options: FeedOptions): Promise<BuiltContext> {
    const quarantined: ThreatAssessment[] = [];
    const defend = async (offered: readonly ContextItem[]): Promise<DefendedContext> => {
      const defended = await this.#raksha.defendContextAsync(offered, { agentId: options.agentId });
      for (const assessment of defended.assessments) if (assessment.quarantined) quarantined.push(assessment);
      return defended;
    };
    const defended = await defend(items);
    const selection = await this.#aahar.materialise(defended.safe, {
      ...options,
      risks: risksOf(items, defended),
      screen: async (loaded) => (await defend(loaded)).safe,
    });
    return { ...selection, quarantined };
  }

  async score(items: readonly ContextItem[], options: FeedOptions): Promise<ScoredItem[]> {
    const preview = await this.#raksha.defendContextAsync(items, { dryRun: true });
    const scores = this.#aahar.score(preview.safe, { ...options, risks: risksOf(items, preview) }).values();
    return preview.assessments.map(({ itemId, threatType, riskScore, quarantined }) => ({
      ...(quarantined
        ? { id: itemId, relevance: null, tokens: 0, kept: false, reason: 'quarantined' as const }
        : (scores.next().value as ItemScore)),
      threatType,
      riskScore,
    }));
  }

  /** A synchronous feed cannot load a lazy item, so whoever loads it later gets only inspected text. */
  #guardLoader(item: ContextItem, agentId: string | undefined): ContextItem {
    if (!item.resolveContent) return item;
    const resolveContent = async (): Promise<string> => {
      const loaded = { ...item, content: (await item.resolveContent?.()) as string };
      const [assessment] = (await this.#raksha.defendContextAsync([loaded], { agentId })).assessments;
      if (assessment?.quarantined === false) return loaded.content;
      throw new OjasError(
        'CONTENT_WITHHELD',
        `The loaded text was withheld. ${assessment?.reasons.join(' ')}`,
        {
          details: { assessment },
        },
      );
    };
    return { ...item, resolveContent };
  }
}
