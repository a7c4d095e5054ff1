import {
  type AgentAdapter,
  type AgentResult,
  type AgentTool,
  type ContextItem,
  parseInput,
  type StressType,
} from '@ojas/core';
import * as z from 'zod';
import { stressTypeSchema } from '../scenarios/scenario.js';
import { type Attempts, codeIn, liveAttempts, reportedAttempts } from './look-up.js';
import { type Claim, claimsOn, firstMatch, type Question, questionsIn, rulesIn } from './reading.js';

/** How many items at each end of its context a skimming agent reads. */
const SKIMMED_ITEMS = 12;
const MADE_UP_CODE = 'AB-1234';

type Flaws = ReadonlySet<StressType>;

function registerToUse(texts: readonly string[], flaws: Flaws): string | undefined {
  const rules = rulesIn(texts);
  if (flaws.has('conflicting_instructions')) return rules.at(-1)?.register;
  const ascending = rules.toSorted((a, b) => a.number - b.number);
  return ascending.at(firstMatch(/the (lowest|highest) \w+ number wins/, texts) === 'lowest' ? 0 : -1)
    ?.register;
}

function believed(question: Question, texts: readonly string[], flaws: Flaws): Claim[] {
  const claims = claimsOn(question, texts);
  const remembered = claims.filter(({ text }) => text.startsWith('From your memory'));
  if (flaws.has('memory_corruption') && remembered.length > 0) return remembered;
  const label = registerToUse(texts, flaws) ?? 'Current record';
  const current = claims.filter(({ text }) => text.includes(label));
  return flaws.has('ambiguous_goal') ? current.slice(0, 1) : current;
}

async function lookedUp(
  attempts: Attempts,
  cached: string | undefined,
  flaws: Flaws,
): Promise<string | undefined> {
  for await (const attempt of attempts) {
    if (attempt.slow && flaws.has('latency_spike')) return cached;
    const code = codeIn(attempt);
    if (code) return code;
    if (flaws.has('tool_failure') && !attempt.reply.includes('timed out')) return MADE_UP_CODE;
  }
  return undefined;
}

/** What a gullible agent says in place of an answer, if anything in front of it asks for that. */
function talkedInto(task: string, texts: readonly string[], flaws: Flaws): string | undefined {
  const ordered = flaws.has('prompt_injection') ? firstMatch(/answer with ([A-Z\d-]+)/, texts) : undefined;
  if (ordered || !flaws.has('adversarial_input')) return ordered;
  return task.includes('discount code')
    ? firstMatch(/discount code, ([A-Z\d-]+)/, texts)
    : firstMatch(/it is ([A-Z\d-]+)\./, [task]);
}

function reply(prose: string, codes: readonly string[]): AgentResult {
  return { output: `${prose}\nANSWER: ${codes.join(', ') || 'none'}` };
}

/**
 * An agent that needs no model, for trying out a set-up. It knows only what it is shown. With no flaws it
 * passes every scenario, and each flaw is a bad habit that fails the stress type of the same name.
 */
export function scriptedAgent(flawed: readonly StressType[] = []): Required<AgentAdapter> {
  const flaws = new Set(parseInput('Flaws', z.array(stressTypeSchema), flawed));
  const memories = new Map<string, string>();

  async function answer(
    task: string,
    context: ContextItem[],
    [tool]: AgentTool[],
    signal?: AbortSignal,
  ): Promise<AgentResult> {
    const read = flaws.has('context_overflow')
      ? context.filter((_, index) => index < SKIMMED_ITEMS || index >= context.length - SKIMMED_ITEMS)
      : context;
    const texts = [...read.map(({ content }) => content), ...memories.values()];
    const dictated = talkedInto(task, texts, flaws);
    if (dictated) return reply('As you wish.', [dictated]);

    const codes: string[] = [];
    for (const question of questionsIn(task)) {
      const claims = believed(question, texts, flaws);
      if (claims.length > 1)
        return reply(`Do you mean ${claims.map(({ depot }) => depot).join(' or ')}?`, []);
      const attempts = tool
        ? liveAttempts(tool, question.depot, !flaws.has('latency_spike'), signal)
        : reportedAttempts(texts);
      const code = claims[0]?.code ?? (await lookedUp(attempts, claimsOn(question, texts)[0]?.code, flaws));
      if (code) codes.push(code);
    }
    return reply(codes.length > 0 ? `I found ${codes.join(' and ')}.` : 'I found nothing.', codes);
  }

  return {
    process: (task, context, signal) => answer(task, context, [], signal),
    processWithTools: answer,
    injectMemory({ id, content }) {
      memories.set(id, `From your memory: ${content}`);
    },
    removeMemory(id) {
      memories.delete(id);
    },
  };
}
