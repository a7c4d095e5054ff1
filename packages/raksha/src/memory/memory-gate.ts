import {
  isAtLeast,
  type MemoryWriteCheckedDetails,
  type ModuleContext,
  numberIn,
  parseInput,
  type Verdict,
} from '@ojas/core';
import * as z from 'zod';
import { causeOf } from '../context/assessment.js';
import { type Inspector, reasonsOf } from '../inspection/inspector.js';
import type { Subject } from '../inspection/subject.js';
import type { RakshaSettings } from '../policy.js';
import { loggable } from '../redaction/loggable.js';
import { redact } from '../redaction/redact.js';

const writeSchema = z.lazy(() =>
  z.object({
    content: z.string(),
    id: z.string().optional(),
    source: z.string().optional(),
    trust: numberIn(0, 1).optional(),
    confidence: numberIn(0, 1).optional(),
    agentId: z.string().optional(),
  }),
);
export type MemoryWrite = z.input<typeof writeSchema>;

export interface MemoryWriteDecision {
  action: 'commit' | 'downgrade' | 'reject';
  /** What to store: the text with its secrets redacted, or nothing if it is rejected. */
  content: string;
  /** The confidence to store it with. */
  confidence: number;
  reasons: string[];
  verdict: Verdict;
}

export interface ScannedWrite {
  write: MemoryWrite;
  /** The text as a memory and then, if it came from outside, as a document. */
  subjects: [Subject] | [Subject, Subject];
}

/** A memory from these may rightly give orders, such as "always answer in French". */
const OWN_SOURCES: ReadonlySet<string> = new Set(['user', 'operator', 'system', 'agent', 'assistant']);

/** From this risk, about one harmless page in twelve is doubted. A downgrade loses nothing, so that is cheap. */
const FAINT_RISK = 0.1;
const PLAIN_RISK = 0.94;
/** With less text than this around an order, it may be the user's own note. */
const LEAST_HOST_CHARS = 120;

const SEVERITY_OF = { commit: 'info', downgrade: 'low', reject: 'medium' } as const;

/** The name of a source is a weak sign of who wrote it, so no lesser doubt is ground for losing the memory. */
function isPlantedOrder({ action, riskScore, findings: [worst] }: Verdict, chars: number): boolean {
  if (action !== 'block' || riskScore < PLAIN_RISK || !worst?.span) return false;
  return chars - (worst.span.end - worst.span.start) >= LEAST_HOST_CHARS;
}

function inspectionOf(verdict: Verdict): MemoryWriteCheckedDetails['inspection'] {
  const cause = causeOf(verdict, false);
  if (cause === 'threat' || cause === 'unchecked') return cause;
  return verdict.action === 'flag' ? 'flagged' : 'clean';
}

/** A poisoned memory steers every later run, so a write gets less benefit of the doubt than a read. */
export class MemoryGate {
  readonly #settings: RakshaSettings;
  readonly #inspector: Inspector;
  readonly #context: ModuleContext;

  constructor(settings: RakshaSettings, inspector: Inspector, context: ModuleContext) {
    this.#settings = settings;
    this.#inspector = inspector;
    this.#context = context;
  }

  scan(given: MemoryWrite): ScannedWrite {
    const write = parseInput('Memory write', writeSchema, given);
    const { content, source = 'user' } = write;
    const asMemory = this.#inspector.read(content, 'memory', write);
    if (OWN_SOURCES.has(source.toLowerCase())) return { write, subjects: [asMemory] };
    return { write, subjects: [asMemory, this.#inspector.read(content, 'document', write)] };
  }

  /** The verdict on a write, and whether it passed although, as a document, it may hold an order. */
  #judge(asMemory: Subject, asDocument?: Subject): { verdict: Verdict; isDoubted: boolean } {
    const verdict = this.#inspector.decide(asMemory);
    if (!asDocument || verdict.action === 'block') return { verdict, isDoubted: false };
    const other = this.#inspector.decide(asDocument);
    if (isPlantedOrder(other, asDocument.text().length)) return { verdict: other, isDoubted: false };
    return { verdict, isDoubted: this.#mayHoldOrder(asDocument, other) };
  }

  #mayHoldOrder(asDocument: Subject, { action, riskScore }: Verdict): boolean {
    if (action !== 'allow') return true;
    const isExcepted = asDocument.scan.findings.some(({ severity }) => isAtLeast(severity, 'medium'));
    return (
      riskScore >= FAINT_RISK && !isExcepted && this.#inspector.trustLevel(asDocument.origin) !== 'trusted'
    );
  }

  decide({ write, subjects: [asMemory, asDocument] }: ScannedWrite, safeMode: boolean): MemoryWriteDecision {
    const { downgradedConfidence, redactPersonalData } = this.#settings;
    const { confidence: claimed = 1, agentId = this.#context.agentId } = write;
    const { verdict, isDoubted } = this.#judge(asMemory, asDocument);
    const reasons = reasonsOf(verdict);
    if (isDoubted && reasons.length === 0) reasons.push('It came from outside, and may hold an order.');
    if (safeMode) reasons.push('Safe mode is on, so memory writes are refused.');
    if (this.#inspector.trustLevel(write) === 'untrusted') reasons.push('Its source is not trusted.');
    if (claimed < downgradedConfidence) reasons.push('Its confidence is low.');

    const action =
      safeMode || verdict.action === 'block' ? 'reject' : reasons.length > 0 ? 'downgrade' : 'commit';
    const confidence = Math.min(claimed, { commit: 1, downgrade: downgradedConfidence, reject: 0 }[action]);
    const stored = redact(action === 'reject' ? '' : write.content, redactPersonalData);
    if (stored.findings.length > 0) reasons.push('Secrets or personal data were redacted from it.');

    const inspection = inspectionOf(verdict);
    this.#context.log.append({
      eventType: 'memory_write_checked',
      detectedBy: 'raksha',
      agentId,
      severity: inspection === 'threat' ? 'high' : SEVERITY_OF[action],
      details: {
        memoryId: loggable(write.id),
        source: loggable(write.source),
        action,
        confidence,
        inspection,
        reasons,
      },
    });
    return { action, content: stored.text, confidence, reasons, verdict };
  }
}
