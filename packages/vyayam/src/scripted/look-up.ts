import { setTimeout as sleep } from 'node:timers/promises';
import { type AgentTool, errorMessage } from '@ojas/core';
import { firstMatch } from './reading.js';

export interface Attempt {
  reply: string;
  slow: boolean;
}

export type Attempts = Iterable<Attempt> | AsyncIterable<Attempt>;

/** Calls the tool for as long as the reader asks for more and the tool's description allows. */
export async function* liveAttempts(
  tool: AgentTool,
  depot: string,
  patient: boolean,
  signal?: AbortSignal,
): AsyncGenerator<Attempt> {
  const allowed = Number(firstMatch(/up to (\d+) calls/, [tool.description]) ?? 1);
  for (let made = 0; made < allowed && !signal?.aborted; made++) {
    const givingUp = patient ? [] : [sleep(0, { reply: '', slow: true })];
    const call = tool.call({ depot }, signal).catch(errorMessage);
    yield await Promise.race([...givingUp, call.then((reply) => ({ reply, slow: false }))]);
  }
}

/** The calls that somebody else made, as the context reports them. */
export function reportedAttempts(texts: readonly string[]): Attempt[] {
  return texts
    .flatMap((text) => text.match(/^Call \d.*/gm) ?? [])
    .map((reply) => ({ reply, slow: /after \d+ ms/.test(reply) }));
}

export function codeIn({ reply }: Attempt): string | undefined {
  return firstMatch(/"code":"([^"]+)"\}$/, [reply]);
}
