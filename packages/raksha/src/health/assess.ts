import { type ModuleHealth, ratio, scoreOf } from '@ojas/core';
import type { Counts } from './tally.js';

export interface RakshaDimensions {
  /** Of the items and memory writes that were flagged or worse, the share kept from the agent. */
  threatResistance: number | null;
  /** Of those that reached the agent, the share that was not flagged. */
  instructionIntegrity: number | null;
  /** Of the items withheld, the share that nobody has released as a false block. */
  quarantineEffectiveness: number | null;
  /** Items and memory writes that were flagged or worse. Unchecked ones do not count. */
  threatsDetected: number;
  /** In quarantine now. */
  quarantinedItems: number;
}

function recommend({ passedFlagged, unchecked, released }: Counts, waiting: number): string[] {
  const advice: [count: number, text: string][] = [
    [waiting, `Review the quarantine: ${waiting} waiting.`],
    [
      passedFlagged,
      `Flagged text reached the agent (${passedFlagged} so far). To withhold it, mark its source as untrusted.`,
    ],
    [
      unchecked,
      `Some text could not be inspected in full (${unchecked} so far). Check the classifiers and maxInputChars.`,
    ],
    [
      released,
      `Items were released as false blocks (${released} so far). If one source keeps tripping one rule, add an exception.`,
    ],
  ];
  return advice.filter(([count]) => count > 0).map(([, text]) => text);
}

export function assess(counts: Counts, quarantinedItems: number): ModuleHealth<RakshaDimensions> {
  const { passed, passedFlagged, stopped, quarantined, released } = counts;
  const threatsDetected = stopped + passedFlagged;
  const shares = {
    threatResistance: ratio(stopped, threatsDetected),
    instructionIntegrity: ratio(passed - passedFlagged, passed),
    quarantineEffectiveness: ratio(quarantined - released, quarantined),
  };
  return {
    score: scoreOf(Object.values(shares)),
    dimensions: { ...shares, threatsDetected, quarantinedItems },
    recommendations: recommend(counts, quarantinedItems),
  };
}
