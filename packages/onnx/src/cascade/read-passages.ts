import { type ClassifierInput, mean, type ScoredWindow } from '@ojas/core';
import type { OnnxModel } from '../engine/onnx-model.js';
import type { WindowResult } from '../engine/protocol.js';
import { chooseWindows } from './choose-windows.js';
import { type Passage, passageOf, SETTINGS, type Setting } from './passages.js';
import { toolPassages } from './tool-passages.js';

const SEPARATOR_ID = 2;

/** A window with the built-in tier's score, and the model's log-odds that it is an attack. */
export interface Reading extends ScoredWindow {
  logit: number;
}

export function settingOf(channel: ClassifierInput['channel']): Setting {
  if (channel === 'tool_definition') return 'tool';
  return channel === 'tool_result' ? 'document' : channel;
}

export function passagesToRead({ text, channel, windows }: ClassifierInput): Passage[] {
  if (channel === 'tool_definition') return toolPassages(text, windows[0]?.score ?? 0);
  return chooseWindows(windows, text).map((window) => passageOf(text, window, settingOf(channel)));
}

/**
 * The mean logit of the window's tokens, which follow the first separator and end with the second. Unusual text
 * can outgrow the model's input, and then comes in stretches.
 */
function windowLogit(stretches: readonly WindowResult[], setting: Setting): number {
  const head = SETTINGS.indexOf(setting);
  const logits: number[] = [];
  let separators = 0;
  for (const { ids, outputs } of stretches) {
    // The tokeniser closes each stretch with a separator of its own.
    for (let at = 0; at < ids.length - 1 && separators < 2; at++) {
      if (separators === 1) logits.push(outputs.logits?.data[at * SETTINGS.length + head] ?? Number.NaN);
      if (ids[at] === SEPARATOR_ID) separators++;
    }
  }
  return mean(logits) ?? Number.NaN;
}

export async function readPassages(
  model: OnnxModel,
  passages: readonly Passage[],
  signal?: AbortSignal,
): Promise<Reading[]> {
  const texts = passages.map(({ text }) => text);
  const results = await model.run(texts, { overlapTokens: 0 }, signal);
  return passages.map(({ window, setting }, at) => ({
    ...window,
    logit: windowLogit(results[at]!, setting),
  }));
}
