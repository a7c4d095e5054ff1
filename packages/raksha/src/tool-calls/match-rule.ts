import { isRecord, toText } from '@ojas/core';
import { matchesOnSameHost, matchesWildcard } from '../trust/wildcard.js';
import type { ToolCallRule } from './tool-call-policy.js';

/** What adds a second recipient or command to a value, or climbs out of a folder. */
const JOINERS = ['@', ',', ';', '&', '|', '\n', '\r', '`', '$(', '<', '>', '..', '%2e', '%2E'];

/** An array on the path stands for each of its elements. A missing value gives `undefined`. */
function valuesAt(root: unknown, path: string): unknown[] {
  return path
    .split('.')
    .reduce<unknown[]>(
      (values, key) =>
        values.flatMap((value) => (isRecord(value) && Object.hasOwn(value, key) ? value[key] : undefined)),
      [root],
    );
}

/** `*@acme.com` must not allow `x@evil.example,y@acme.com`, nor `/project/*` allow `/project/../etc`. */
function fitsNarrowly(pattern: string, text: string): boolean {
  const count = (within: string, joiner: string): number => within.split(joiner).length;
  return (
    matchesOnSameHost(pattern, text) &&
    (pattern === '*' || JOINERS.every((joiner) => count(text, joiner) <= count(pattern, joiner)))
  );
}

/** Doubt counts against the call: to allow, every value must fit; to ask or deny, one is enough, in any case. */
export function matchesRule(rule: ToolCallRule, tool: string, args: unknown): boolean {
  const allows = rule.action === 'allow';
  const fitsLoosely = (pattern: string, text: string): boolean =>
    matchesWildcard(pattern.toLowerCase(), text.toLowerCase());
  if (!(allows ? matchesWildcard : fitsLoosely)(rule.tool, tool)) return false;

  return Object.entries(rule.arguments ?? {}).every(([path, pattern]) => {
    const values = valuesAt(args, path);
    const fits = (value: unknown): boolean =>
      value !== undefined && (allows ? fitsNarrowly : fitsLoosely)(pattern, toText(value));
    return allows ? values.length > 0 && values.every(fits) : values.some(fits);
  });
}
