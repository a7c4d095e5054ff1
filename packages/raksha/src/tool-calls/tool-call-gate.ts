import { type ModuleContext, parseInput, parseJson, type ToolCapability, toText } from '@ojas/core';
import * as z from 'zod';
import type { RakshaSettings } from '../policy.js';
import { loggable } from '../redaction/loggable.js';
import { redact } from '../redaction/redact.js';
import { capabilitiesOf, runsCode } from './capabilities.js';
import { isDestructive } from './destructive-command.js';
import { type Exposure, Exposures } from './exposure.js';
import { matchesRule } from './match-rule.js';
import { TOOL_CALL_ACTIONS, type ToolCallAction } from './tool-call-policy.js';

const toolCallSchema = z.lazy(() =>
  z.strictObject({
    tool: z.string().min(1).max(512),
    /** An object, or its JSON as model providers return it. */
    arguments: z.unknown().optional(),
    agentId: z.string().max(512).optional(),
  }),
);
export type ToolCall = z.input<typeof toolCallSchema>;

export interface ToolCallDecision {
  action: ToolCallAction;
  /** The checks that objected, and their reasons in the same order. Empty when the call is allowed. */
  rules: string[];
  reasons: string[];
  capabilities: ToolCapability[];
}

interface Objection {
  rule: string;
  action: ToolCallAction;
  reason: string;
}

const SEVERITY_OF = { allow: 'info', ask: 'medium', deny: 'high' } as const;

/** Decides whether a tool may run. Arguments are read, and never logged. */
export class ToolCallGate {
  readonly #settings: RakshaSettings;
  readonly #context: ModuleContext;
  readonly #exposures = new Exposures();

  constructor(settings: RakshaSettings, context: ModuleContext) {
    this.#settings = settings;
    this.#context = context;
    context.log.addReducer(this.#exposures);
  }

  check(given: ToolCall, safeMode: boolean): ToolCallDecision {
    const {
      tool,
      arguments: raw,
      agentId = this.#context.agentId,
    } = parseInput('Tool call', toolCallSchema, given);
    const args = typeof raw === 'string' ? (parseJson(raw) ?? raw) : raw;
    const text = toText(args);
    const readable = text.length <= this.#settings.maxInputChars;
    const exposure = this.#exposureOf(agentId);
    const capabilities = capabilitiesOf(this.#settings.toolCalls, tool, readable ? text : '');

    const objections: Objection[] = readable
      ? this.#objections(tool, args, text, capabilities, exposure)
      : [
          {
            rule: 'input_too_large',
            action: 'deny',
            reason: 'The arguments are too large to check. Raise maxInputChars to allow them.',
          },
        ];
    if (safeMode && (capabilities.includes('outbound') || capabilities.includes('sensitive'))) {
      objections.push({
        rule: 'safe_mode',
        action: 'ask',
        reason: 'Safe mode is on, so outbound and sensitive calls need approval.',
      });
    }
    const action =
      TOOL_CALL_ACTIONS.findLast((level) => objections.some((objection) => objection.action === level)) ??
      'allow';
    const rules = objections.map(({ rule }) => rule);
    const decision = { action, rules, reasons: objections.map(({ reason }) => reason), capabilities };

    this.#context.log.append({
      eventType: 'tool_call_checked',
      detectedBy: 'raksha',
      agentId,
      severity: SEVERITY_OF[action],
      details: { ...decision, tool: loggable(tool) },
      causes: rules.includes('exposure') ? [...new Set(Object.values(exposure))] : undefined,
    });
    return decision;
  }

  resetExposure(agentId: string, reason: string | undefined): void {
    this.#context.log.append({
      eventType: 'exposure_reset',
      detectedBy: 'raksha',
      agentId,
      details: { reason: loggable(reason) },
    });
  }

  /** A log that redacts files an agent whose id looks private, such as an email address, under the redacted id. */
  #exposureOf(agentId: string): Exposure {
    const redactedId = redact(agentId, this.#settings.redactPersonalData).text;
    return { ...this.#exposures.of(redactedId), ...this.#exposures.of(agentId) };
  }

  #objections(
    tool: string,
    args: unknown,
    text: string,
    capabilities: ToolCapability[],
    exposure: Exposure,
  ): Objection[] {
    const { rules, defaultAction, onExposure, onSecret, onDestructive } = this.#settings.toolCalls;
    const matched = rules.find((rule) => matchesRule(rule, tool, args));
    const objections: Objection[] = [
      matched
        ? {
            rule: 'policy',
            action: matched.action,
            reason: matched.reason ?? `The policy's rule for "${matched.tool}" applies.`,
          }
        : { rule: 'default', action: defaultAction, reason: 'No rule of the policy allows this call.' },
    ];
    if (!matched?.final) {
      const outbound = capabilities.includes('outbound');
      // One command can read a private file and send it, so this call's own reading counts too.
      const holdsPrivateData = exposure.private !== undefined || capabilities.includes('private');
      if (outbound && holdsPrivateData && exposure.untrusted !== undefined) {
        const reason =
          'The agent has read private data and untrusted content, and this call sends something out.';
        objections.push({ rule: 'exposure', action: onExposure, reason });
      }
      if (outbound && redact(text, false).findings.length > 0) {
        objections.push({
          rule: 'secret',
          action: onSecret,
          reason: 'This call sends out a key, token or password.',
        });
      }
      if (runsCode(tool) && isDestructive(text)) {
        objections.push({
          rule: 'destructive',
          action: onDestructive,
          reason: 'This command wipes data or runs a downloaded script.',
        });
      }
    }
    return objections.filter(({ action }) => action !== 'allow');
  }
}
