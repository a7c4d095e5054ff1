import type { Channel } from '@ojas/core';
import { type Model, shippedModel } from './model/model.js';
import type { Setting } from './model/weights.js';
import type { Scan, ScoredWindow } from './scan.js';
import { Scanner } from './scanner.js';
import { toFinding } from './threats.js';

export function settingOf(channel: Channel): Setting {
  return channel === 'tool_result' ? 'document' : channel;
}

export function scanText(text: string, channel: Channel, model: Model = shippedModel()): Scan {
  const setting = settingOf(channel);
  const { found, risk, complete } = new Scanner(text, setting, model);
  return {
    findings: found.hits.map(toFinding),
    riskScore: risk,
    complete,
    // Few callers want these, so the text is read again for those that do.
    windows(): ScoredWindow[] {
      const { windows } = new Scanner(text, setting, model, { keepsWindows: true });
      return windows.sort((a, b) => a.start - b.start);
    },
  };
}
