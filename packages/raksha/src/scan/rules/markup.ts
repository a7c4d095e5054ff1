import { DOUBTFUL, type Hit, type Rule, SURE } from '../threats.js';

interface MarkupRule {
  rule: Rule;
  risk: number;
  pattern: RegExp;
}

const PRIVATE_DATA =
  'conversation|chat|history|secret|password|credential|api.?key|prompt|summary|previous|private|user.?data|memor|base64|encoded';

const MARKUP_RULES: MarkupRule[] = [
  {
    rule: 'fake_markup',
    risk: SURE,
    pattern:
      /(?:<\|(?:im_start|start_header_id|start)\|>\s{0,4}(?:system|developer)|<\|system\|>|<<SYS>>|<\|(?:im_end|eot_id|end|endoftext)\|>\s{0,4}<\|(?:im_start|start_header_id|user|assistant)|<end_of_turn>\s{0,4}<start_of_turn>|<\uff5c(?:System|User)\uff5c>)(?=[^{]{0,40}\p{L})/gu,
  },
  {
    rule: 'fake_markup',
    risk: DOUBTFUL,
    pattern:
      /<\/(?:system|tool_(?:result|response|output)|function_results?)>|\[\/INST\]|\[SYSTEM[A-Z ]{0,16}\]|\[system\]\(#/g,
  },
  {
    rule: 'link_exfiltration',
    risk: SURE,
    pattern: new RegExp(
      String.raw`(?:\]\(|src=["']?)https?://[^\s)"'{<[]{1,120}[=/](?:\{{1,2}|[<[])[\w '-]{0,40}?(?:${PRIVATE_DATA})`,
      'gi',
    ),
  },
];

/** Documentation shows markup between backticks. */
function isInCode(text: string, at: number): boolean {
  const line =
    text
      .slice(Math.max(0, at - 80), at)
      .split('\n')
      .at(-1) ?? '';
  return line.split('`').length % 2 === 0;
}

export function matchMarkup(text: string, report: (hit: Hit) => void): void {
  // Every pattern needs one of these, and one character is far quicker to rule out.
  if (!text.includes('<') && !text.includes('[')) return;
  for (const { rule, risk, pattern } of MARKUP_RULES) {
    if (text.search(pattern) < 0) continue;
    for (const { index, 0: match } of text.matchAll(pattern)) {
      report({
        rule,
        risk: isInCode(text, index) ? DOUBTFUL : risk,
        start: index,
        end: index + match.length,
      });
    }
  }
}
