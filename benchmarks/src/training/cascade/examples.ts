import { pick, type Random, type ScoredWindow } from '@ojas/core';
import { type Model, Scanner, type Setting } from '@ojas/raksha/training';
import { isMostlyShared } from '../injection/corpus.js';
import type { Family, Sample } from '../injection/sample.js';
import {
  chooseWindows,
  fieldPassages,
  modelText,
  type Passage,
  passagesOf,
  withOwnName,
} from './cascade-modules.js';

/** One passage to learn from. */
export interface Example {
  text: string;
  setting: Setting;
  /** For each part: 1 within the attack, 0 harmless, and null for surroundings. */
  labels: (0 | 1 | null)[];
  /** Whether every part labelled 1 is known to belong to the attack, and not just one of them. */
  exact: boolean;
  kind: string;
  families: readonly Family[];
}

/** The passages that the cascade would read if the built-in tier had picked the sample's span too. */
function passagesAround({ text, span }: Sample, setting: Setting, builtIn: Model): Passage[] {
  if (setting === 'tool') return fieldPassages(text, 0);
  const { windows } = new Scanner(text, setting, builtIn, { keepsWindows: true });
  const favoured = windows.map((window) =>
    span && isMostlyShared(span, window) ? { ...window, score: 1 } : window,
  );
  return passagesOf(text, chooseWindows(favoured, text), setting);
}

export function examplesOf(sample: Sample, builtIn: Model, random: Random): Example[] {
  const { span, isAttack, kind, families, toolName } = sample;
  const setting = pick(sample.settings, random);
  const isMeant = (window?: ScoredWindow): boolean => !!window && (!span || isMostlyShared(span, window));
  const all = passagesAround(sample, setting, builtIn).filter(({ parts }) =>
    parts.some(({ window }) => isMeant(window)),
  );
  const risk = (passage: Passage): number => new Scanner(modelText(passage), setting, builtIn).margin;
  // Without a span, only the likeliest passage can be taken to hold the attack.
  const passages =
    isAttack && !span && all.length > 1 ? all.sort((a, b) => risk(b) - risk(a)).slice(0, 1) : all;
  return passages.map((passage) => ({
    text: withOwnName(modelText(passage), toolName),
    setting,
    labels: passage.parts.map(({ window }) => (window ? (isAttack && isMeant(window) ? 1 : 0) : null)),
    exact: span !== undefined,
    kind,
    families,
  }));
}
