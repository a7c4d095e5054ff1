import { CHANNELS, type Verdict } from '@ojas/core';
import * as z from 'zod';
import { safeName } from '../../screening/names.js';
import { defineTool, sessionArguments } from '../define-tool.js';
import { snakeKeys } from '../snake-case.js';

const MAX_FINDINGS = 50;

export const verdictSchema = z.object({
  action: z.enum(['allow', 'flag', 'block']),
  risk_score: z.number(),
  complete: z.boolean().describe('False if any part went unchecked.'),
  findings: z.array(
    z.object({
      rule: z.string(),
      threat_type: z.string(),
      severity: z.string(),
      message: z.string(),
      span: z.object({ start: z.number(), end: z.number() }).optional(),
      path: z.string().optional(),
    }),
  ),
});

export function describeVerdict(verdict: Verdict): z.input<typeof verdictSchema> {
  // A path is made of the keys in a tool's definition, which its author chose.
  const findings = verdict.findings
    .slice(0, MAX_FINDINGS)
    .map((finding) => ({ ...snakeKeys(finding), path: finding.path && safeName(finding.path) }));
  return { ...snakeKeys(verdict), findings };
}

export const scanText = defineTool({
  name: 'ojas_scan_text',
  title: 'Scan text',
  description: 'Checks a text for prompt injection, and says allow, flag or block. Records nothing.',
  effect: 'reads',
  input: sessionArguments.extend({
    text: z.string(),
    channel: z.enum(CHANNELS).default('document').describe('Where the text came from.'),
    source: z.string().optional(),
  }),
  output: verdictSchema,
  run: ({ text, channel, source }, call) =>
    call.read(async (ojas) => describeVerdict(await ojas.raksha.inspectAsync(text, { channel, source }))),
});
