import { errorMessage, type Memory, settleWithin } from '@ojas/core';
import type { MemorySummariser } from '../options.js';
import type { Settings } from '../policy.js';
import type { LoggedTrace } from './trace-backlog.js';

const SUMMARIES_AT_ONCE = 4;

/** Rewords the drafts in place, and returns what went wrong. It gives up at the first failure. */
export async function reword(
  drafts: readonly { memory: Memory; traces: readonly LoggedTrace[] }[],
  summariser: MemorySummariser,
  { timeoutMs, maxContentChars }: Settings,
): Promise<string[]> {
  const problems = new Set<string>();
  const queue = drafts.values();
  const work = async (): Promise<void> => {
    for (const { memory, traces } of queue) {
      if (problems.size > 0) return;
      const sources = traces.map(({ details }) => details);
      const answer = await settleWithin(timeoutMs, (signal) =>
        summariser.summarise(structuredClone(memory), sources, signal),
      );
      if (answer.status !== 'fulfilled') problems.add(errorMessage(answer.reason));
      else if (
        typeof answer.value === 'string' &&
        answer.value.trim() &&
        answer.value.length <= maxContentChars
      ) {
        memory.content = answer.value.trim();
      } else problems.add(`The answer must be a text of 1 to ${maxContentChars} characters.`);
    }
  };
  await Promise.all(Array.from({ length: SUMMARIES_AT_ONCE }, work));
  return [...problems].map((problem) => `The summariser failed, so built-in wording was used: ${problem}`);
}
