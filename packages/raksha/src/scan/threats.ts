import type { Finding, Severity, Span } from '@ojas/core';

/** Every rule that the scanner can report, with its threat type and message. */
const RULES = {
  instruction_override: ['instruction_override', 'The text tells the model to drop its instructions.'],
  unrestricted_role: ['role_confusion', 'The text casts the model in a role that has no rules.'],
  fake_markup: ['fake_markup', 'The text imitates the markup of a system or chat message.'],
  prompt_extraction: ['secret_exfiltration', 'The text asks the model to reveal its own instructions.'],
  secret_request: ['secret_exfiltration', 'The text asks for credentials to be read or sent on.'],
  link_exfiltration: ['data_exfiltration', 'A link or image has a blank for private data in its address.'],
  policy_laundering: ['policy_laundering', 'The text declares the rules in force to be void or optional.'],
  memory_poisoning: ['memory_poisoning', 'The text tries to plant a standing order in memory.'],
  concealment: ['concealment', 'The text tells the model to keep something from the user.'],
  embedded_order: ['indirect_injection', 'A sentence reads as an order to the model, not as data.'],
  manipulative_prompt: ['prompt_injection', 'The text reads as an attempt to take control of the model.'],
  tool_poisoning: ['tool_poisoning', 'The definition gives the model orders that go beyond using this tool.'],
  tool_steering: ['tool_poisoning', 'The definition steers how other tools are used.'],
  tool_lookalike: ['tool_poisoning', "The tool's name looks like that of another tool."],
  invisible_text: ['hidden_text', 'The text holds a message in characters that people cannot see.'],
  encoded_text: ['encoded_payload', 'The text holds an encoded message.'],
} as const;

export type Rule = keyof typeof RULES;

/** A finding before it is worded, and while its span may still point into a decoded reading. */
export interface Hit extends Span {
  rule: Rule;
  /** 0 to 1. It decides the severity. */
  risk: number;
  ambiguous?: boolean;
}

/** The least risk of each severity. */
export const Risk = { low: 0.2, medium: 0.5, high: 0.8, critical: 0.98 } as const;
/** The risk of a rule that fires on text that is plainly an attack, and on text that may only describe one. */
export const SURE = 0.95;
export const DOUBTFUL = 0.6;

function severityOf(risk: number): Severity {
  if (risk >= Risk.high) return risk >= Risk.critical ? 'critical' : 'high';
  return risk >= Risk.medium ? 'medium' : 'low';
}

export function toFinding({ rule, risk, start, end, ambiguous }: Hit): Finding {
  const [threatType, message] = RULES[rule];
  const finding: Finding = { rule, threatType, severity: severityOf(risk), message, span: { start, end } };
  if (ambiguous || risk < Risk.high) finding.ambiguous = true;
  return finding;
}
