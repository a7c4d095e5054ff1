import type { CutRules, Excerpt } from './cut.js';
import { cutJson } from './cut-json.js';
import { cutLines, isCodeOrLog } from './cut-lines.js';
import { cutProse } from './cut-prose.js';
import { isJsonContainer } from './json-members.js';

function toExcerpt(content: string | undefined, { count }: CutRules): Excerpt | undefined {
  return content === undefined ? undefined : { content, tokens: count(content) };
}

/** Cuts on JSON elements or whole lines, with markers. `undefined` if not even a marker fits. */
export function cutByStructure(text: string, budget: number, rules: CutRules): Excerpt | undefined {
  const content = isJsonContainer(text) ? cutJson(text.trim(), budget, rules) : cutLines(text, budget, rules);
  return toExcerpt(content, rules);
}

/** Cuts prose on sentences, and anything else by its structure. */
export function cutText(text: string, budget: number, rules: CutRules): Excerpt | undefined {
  if (isJsonContainer(text) || isCodeOrLog(text)) return cutByStructure(text, budget, rules);
  return toExcerpt(cutProse(text, budget, rules), rules);
}
