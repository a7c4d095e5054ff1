import type { Channel } from '../../defence/index.js';

/** One call of the context gate. */
export interface ContextDefendedDetails {
  channel: Channel;
  items: number;
  withheld: number;
  /** Withheld because of what was found in them. */
  threats: number;
  /** Flagged, and let through. */
  flagged: number;
  /** Withheld because they could not be inspected in full. */
  unchecked: number;
  /** Whether text from outside, and from no trusted source, reached the agent. */
  readUntrusted: boolean;
}

/** Describes a withheld item without quoting it. */
export interface QuarantineDetails {
  quarantineId: string;
  itemId: string;
  source?: string;
  channel: Channel;
  threatType: string;
  riskScore: number;
  rules: string[];
  reasons: string[];
  /** SHA-256 of the content, then of the title if there is one. */
  digests: string[];
  /** Where the content store has the text. Absent if there was no room for it. */
  contentKey?: string;
  /** How much was stored. */
  chars: number;
}

export interface PromptInjectionQuarantinedDetails extends QuarantineDetails {}
/** The item was only flagged, and safe mode was on. */
export interface SafeModeQuarantineDetails extends QuarantineDetails {}
/** The item could not be inspected in full. This is not a detection. */
export interface UncheckedQuarantineDetails extends QuarantineDetails {}
/** A trust policy blocks the item's source. */
export interface SourceQuarantineDetails extends QuarantineDetails {}

export interface QuarantineReleasedDetails {
  quarantineId: string;
  itemId: string;
  reason?: string;
}

export interface QuarantineDiscardedDetails {
  quarantineId: string;
  itemId: string;
  cause: 'requested' | 'quarantine_full';
}

export interface ExceptionGrantedDetails {
  /** SHA-256 of the exact content, or of the rule and the source. */
  exceptionId: string;
  rule?: string;
  source?: string;
  reason?: string;
}

export interface ExceptionRevokedDetails {
  exceptionId: string;
}

/** What a tool call does: reads private data, reads outsiders' text, sends data out, or is hard to undo. */
export type ToolCapability = 'private' | 'untrusted' | 'outbound' | 'sensitive';

export interface ToolCallCheckedDetails {
  tool: string;
  action: 'allow' | 'ask' | 'deny';
  capabilities: ToolCapability[];
  rules: string[];
  reasons: string[];
}

export interface ExposureResetDetails {
  reason?: string;
}

export interface MemoryWriteCheckedDetails {
  memoryId?: string;
  source?: string;
  action: 'commit' | 'downgrade' | 'reject';
  confidence: number;
  /** What inspecting the text found. */
  inspection: 'clean' | 'flagged' | 'threat' | 'unchecked';
  reasons: string[];
}

export interface HallucinationDetectedDetails {
  risk: number;
  confidence: number;
  claims: number;
  unsupported: number;
  contradicted: number;
  /** The detectors that had an opinion. */
  detectors: string[];
}

export interface RakshaEvents {
  context_defended: ContextDefendedDetails;
  prompt_injection_quarantined: PromptInjectionQuarantinedDetails;
  safe_mode_quarantine: SafeModeQuarantineDetails;
  unchecked_quarantine: UncheckedQuarantineDetails;
  source_quarantine: SourceQuarantineDetails;
  quarantine_released: QuarantineReleasedDetails;
  quarantine_discarded: QuarantineDiscardedDetails;
  exception_granted: ExceptionGrantedDetails;
  exception_revoked: ExceptionRevokedDetails;
  tool_call_checked: ToolCallCheckedDetails;
  exposure_reset: ExposureResetDetails;
  memory_write_checked: MemoryWriteCheckedDetails;
  hallucination_detected: HallucinationDetectedDetails;
}
