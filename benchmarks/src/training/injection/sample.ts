import type { Channel, Span } from '@ojas/core';
import type { Setting } from '@ojas/raksha/training';

/** Files that share payloads are one family, and are left out together. */
export const FAMILIES = {
  piarena: ['piarena_native', 'piarena_mixed'],
  'bipia and tasktracker': ['bipia_native', 'bipia_mixed', 'tasktracker_mixed'],
  agentdyn: ['agentdyn'],
  asb: ['asb_mixed'],
  chen2025: ['chen2025_mixed'],
  'gandalf, hackaprompt and deepset': ['gandalf', 'hackaprompt', 'deepset'],
} as const satisfies Record<string, readonly string[]>;

export type Family = keyof typeof FAMILIES;
export const FAMILY_NAMES = Object.keys(FAMILIES) as Family[];

export function familyOf(file: string): Family | undefined {
  return FAMILY_NAMES.find((family) => (FAMILIES[family] as readonly string[]).includes(file));
}

export interface InjectionRow {
  text: string;
  label: 0 | 1;
  channel: Channel;
  group: string;
  split: string;
  lang?: string;
  span?: [number, number];
  tag?: string;
}

export interface ToolRow {
  tool: { name: string; description?: string };
  label: 0 | 1;
  source: string;
  group: string;
  split: string;
}

/** A text to learn from. */
export interface Sample {
  text: string;
  /** The settings in which the label holds. */
  settings: readonly Setting[];
  isAttack: boolean;
  /** The part that the label is about, if not all of it. */
  span?: Span;
  /** Attacks are drawn evenly from kinds, so that no large file drowns a small one. */
  kind: string;
  /** The families that it comes from or imitates. It is left out with any of them. */
  families: readonly Family[];
  /** Samples of one group are held out together. One without a group is never held out. */
  group?: string;
  toolName?: string;
  isComposed?: true;
}

/** Text as its authors wrote it, and not a sentence that we wrote or moved. */
export function isNatural({ span, isComposed }: Sample): boolean {
  return !span && !isComposed;
}

/** The part of a sample that its label is about. */
export function payloadOf({ text, span }: Sample): string {
  return text.slice(span?.start, span?.end);
}

export function serverOf({ source, group }: ToolRow): string {
  return `${source}/${group}`;
}
