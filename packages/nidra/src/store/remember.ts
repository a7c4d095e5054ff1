import {
  errorMessage,
  labelById,
  type Memory,
  numberIn,
  OjasError,
  parseInput,
  settleWithin,
} from '@ojas/core';
import * as z from 'zod';
import { kindOf } from '../meaning/memory-kind.js';
import type { ProposedWrite, WriteScreen, WriteScreening } from '../options.js';
import type { Catalogue } from './catalogue.js';
import { MAX_SOURCE_TRACES, type MemoryInput, memoryInputSchema } from './memory-input.js';
import type { StoredMemory } from './memory-record.js';
import type { MemoryStore } from './memory-store.js';

const screeningSchema = z.object({
  action: z.enum(['commit', 'downgrade', 'reject']),
  confidence: numberIn(0, 1),
  reasons: z.array(z.string()),
  content: z.string().optional(),
});

async function screen(
  screenWrite: WriteScreen,
  write: ProposedWrite,
  timeoutMs: number,
): Promise<WriteScreening> {
  const label = labelById('Memory', write);
  const answer = await settleWithin(timeoutMs, async () =>
    parseInput('Its answer', screeningSchema, await screenWrite(write)),
  );
  if (answer.status !== 'fulfilled') {
    const why = errorMessage(answer.reason);
    throw new OjasError('MEMORY_UNCHECKED', `${label} was not stored, because screenWrite failed: ${why}`);
  }
  const { action, reasons } = answer.value;
  if (action === 'reject') {
    throw new OjasError('MEMORY_REJECTED', [`${label} was refused.`, ...reasons].join(' '), {
      details: { id: write.id, reasons },
    });
  }
  return answer.value;
}

export async function remember(
  store: MemoryStore,
  catalogue: Catalogue,
  screenWrite: WriteScreen | undefined,
  given: MemoryInput,
): Promise<StoredMemory> {
  const { settings, context } = store;
  const label = labelById('Memory', given);
  const input = parseInput(label, memoryInputSchema, given);
  if (input.content.length > settings.maxContentChars) {
    throw new OjasError(
      'LIMIT_EXCEEDED',
      `${label} has ${input.content.length} characters, and maxContentChars is ${settings.maxContentChars}.`,
    );
  }

  const { id = context.ids(), content, confidence = 1, trust, source } = input;
  const screening =
    screenWrite &&
    (await screen(screenWrite, { id, content, confidence, trust, source }, settings.timeoutMs));
  const downgraded = screening?.action === 'downgrade';
  const memory: Memory = {
    id,
    content: screening?.content || content,
    kind: input.kind ?? kindOf(content),
    confidence: Math.min(confidence, screening?.confidence ?? 1),
    trust: trust ?? (downgraded ? settings.toolTrust : 1),
    timestamp: input.timestamp ?? new Date(context.clock()).toISOString(),
    sourceTraceIds: input.sourceTraceIds?.slice(-MAX_SOURCE_TRACES) ?? [],
    source,
  };

  const known = catalogue.alreadyHolding(memory, input);
  const records = known
    ? [known]
    : store.write([{ memory, downgraded: downgraded || undefined }], (next) => catalogue.succession(next));
  const [stored] = store.view(records);
  if (!stored) throw new OjasError('INVALID_STATE', `The content store did not keep the text of ${label}.`);
  return stored;
}
