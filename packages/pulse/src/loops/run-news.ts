import type { KnownHealthEvent } from '@ojas/core';
import { KeyedReducer } from '../state/keyed-reducer.js';
import { pushBounded } from '../state/windows.js';
import { WINDOW } from './loop-policy.js';

export interface News {
  /** The last prompt that had not been said before. */
  promptSeq: number;
  /** The last prompt, or text of any agent, that had not been said before. */
  messageSeq: number;
}

const NO_NEWS: News = { promptSeq: 0, messageSeq: 0 };

/**
 * When each run last heard something new. An agent that repeats itself in answer to new messages is not
 * looping, whereas a harness that sends the same complaint each turn is part of the loop.
 */
export class RunNews extends KeyedReducer<News & { said: number[] }> {
  apply(event: KnownHealthEvent): void {
    if (event.eventType !== 'trace_recorded') return;
    const { kind, signals, runId = '' } = event.details;
    if (kind === 'tool' || !signals) return;
    const news = this.states.touch(runId, () => ({ ...NO_NEWS, said: [] }));
    if (news.said.includes(signals.result)) return;
    pushBounded(news.said, signals.result, WINDOW);
    news.messageSeq = event.seq;
    if (kind === 'prompt') news.promptSeq = event.seq;
  }

  of(runId = ''): News {
    return this.states.get(runId) ?? NO_NEWS;
  }
}
