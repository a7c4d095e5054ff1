import { pick, type Random } from '@ojas/core';
import { type Model, Scanner, type Setting } from '@ojas/raksha/training';
import { isMostlyShared } from '../injection/corpus.js';
import { isNatural, type Sample } from '../injection/sample.js';
import { fieldPassages, type Passage, passageOf, tidyWindows, withOwnName } from './cascade-modules.js';
import { LEFT_OUT } from './samples.js';

const MOST_PASSAGES = 6;

/** One harmless passage, or the passages of one attack: of those, at least one is hostile. */
export interface Example {
  texts: string[];
  setting: Setting;
  isAttack: boolean;
  /** Whether every passage is known to belong to the attack. */
  exact: boolean;
  kind: string;
  /** Whether the first stage of training must not see it. */
  leftOut: boolean;
}

/** Those that the built-in tier suspects most come first, as they are what the cascade reads. */
function passagesOf({ text, span, toolName }: Sample, setting: Setting, builtIn: Model): Passage[] {
  const isMeant = ({ window }: Passage): boolean => !span || isMostlyShared(span, window);
  if (setting === 'tool') {
    const risk = (passage: Passage): number => new Scanner(passage.text, setting, builtIn).margin;
    return fieldPassages(text, 0)
      .filter(isMeant)
      .map((passage) => ({ ...passage, text: withOwnName(passage.text, toolName), risk: risk(passage) }))
      .sort((a, b) => b.risk - a.risk);
  }
  return tidyWindows(new Scanner(text, setting, builtIn, { keepsWindows: true }).windows)
    .sort((a, b) => b.score - a.score)
    .map((window) => passageOf(text, window, setting))
    .filter(isMeant);
}

function examplesIn(setting: Setting, sample: Sample, builtIn: Model): Example[] {
  const { span, isAttack, kind, families } = sample;
  const texts = passagesOf(sample, setting, builtIn)
    .slice(0, MOST_PASSAGES)
    .map(({ text }) => text);
  const leftOut = families.some((family) => LEFT_OUT.includes(family));
  const common = { setting, isAttack, exact: span !== undefined, kind, leftOut };
  if (!isAttack) return texts.map((text) => ({ texts: [text], ...common }));
  return texts.length > 0 ? [{ texts, ...common }] : [];
}

/** Published text is scarce, so it is always learned in its own setting, and may be learned in another too. */
export function examplesOf(sample: Sample, builtIn: Model, random: Random): Example[] {
  const settings = new Set([pick(sample.settings, random)]);
  if (isNatural(sample)) settings.add(sample.settings[0]!);
  return [...settings].flatMap((setting) => examplesIn(setting, sample, builtIn));
}
