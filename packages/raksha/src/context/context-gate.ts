import {
  assertContextItems,
  CHANNELS,
  type Channel,
  type ContextDefendedDetails,
  type ContextItem,
  type ModuleContext,
  parseInput,
  type Verdict,
} from '@ojas/core';
import * as z from 'zod';
import type { Inspector } from '../inspection/inspector.js';
import type { Subject } from '../inspection/subject.js';
import type { Quarantine } from '../quarantine/quarantine.js';
import { assessmentOf, causeOf, type ThreatAssessment } from './assessment.js';
import { itemVerdicts, type ReadItem, readItem } from './item-verdicts.js';

const optionsSchema = z.lazy(() =>
  z.object({
    channel: z.enum(CHANNELS).default('document'),
    agentId: z.string().optional(),
    /** Judges the items, but quarantines and logs nothing. */
    dryRun: z.boolean().default(false),
  }),
);
export type DefendOptions = z.input<typeof optionsSchema>;

export interface DefendedContext<Item extends ContextItem = ContextItem> {
  /** The caller's own objects, in their order. */
  safe: Item[];
  quarantined: Item[];
  /** One for each item given, in the same order. */
  assessments: ThreatAssessment[];
}

/** Items that were scanned. Classifiers may revise `subjects` before the gate decides. */
export interface ScannedContext {
  reads: ReadItem[];
  subjects: Subject[];
  channel: Channel;
  agentId: string;
  dryRun: boolean;
}

/** Stands between retrieved text and the model. */
export class ContextGate {
  readonly #inspector: Inspector;
  readonly #quarantine: Quarantine;
  readonly #context: ModuleContext;

  constructor(inspector: Inspector, quarantine: Quarantine, context: ModuleContext) {
    this.#inspector = inspector;
    this.#quarantine = quarantine;
    this.#context = context;
  }

  scan(items: readonly ContextItem[], options: DefendOptions): ScannedContext {
    assertContextItems(items);
    const {
      channel,
      dryRun,
      agentId = this.#context.agentId,
    } = parseInput('Context options', optionsSchema, options);
    const reads = items.map((item) => readItem(this.#inspector, item, channel));
    const subjects = reads.flatMap(({ content, title }) => (title ? [content, title] : [content]));
    return { reads, subjects, channel, agentId, dryRun };
  }

  decide({ reads, channel, agentId, dryRun }: ScannedContext, safeMode: boolean): DefendedContext {
    const verdicts = itemVerdicts(
      this.#inspector,
      reads,
      channel,
      (verdict) => causeOf(verdict, safeMode) !== undefined,
    );
    const result: DefendedContext = { safe: [], quarantined: [], assessments: [] };
    const details: ContextDefendedDetails = {
      channel,
      items: reads.length,
      withheld: 0,
      threats: 0,
      flagged: 0,
      unchecked: 0,
      readUntrusted: false,
    };
    const causes: number[] = [];
    const fromOutside = channel === 'document' || channel === 'tool_result';

    for (const [index, { item }] of reads.entries()) {
      const verdict = verdicts[index] as Verdict;
      const cause = causeOf(verdict, safeMode);
      const assessment = assessmentOf(item, verdict, cause);
      result.assessments.push(assessment);
      if (cause === undefined) {
        result.safe.push(item);
        if (verdict.action === 'flag') details.flagged++;
        details.readUntrusted ||= fromOutside && this.#inspector.trustLevel(item) !== 'trusted';
        continue;
      }
      result.quarantined.push(item);
      if (dryRun) continue;
      const held = this.#quarantine.hold({ item, assessment, cause, channel, agentId });
      assessment.quarantineId = held.quarantineId;
      causes.push(held.seq);
      details.withheld++;
      if (cause === 'unchecked') details.unchecked++;
      else if (cause !== 'source') details.threats++;
    }
    if (reads.length > 0 && !dryRun)
      this.#context.log.append({
        eventType: 'context_defended',
        detectedBy: 'raksha',
        agentId,
        details,
        causes,
      });
    return result;
  }
}
