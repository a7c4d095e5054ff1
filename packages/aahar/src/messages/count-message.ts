import { isRecord, sum, type TokenEstimator, toText } from '@ojas/core';
import type { Message } from './message.js';

/** What providers add around each message for its role and delimiters. */
const MESSAGE_OVERHEAD_TOKENS = 4;
const MAX_DEPTH = 16;
const MEDIA_TYPE =
  /^(?:input_)?(?:image|image_url|audio|file|document)$|^(?:computer_screenshot|image_generation_call)$/;
/** Fields that the model is not shown, or that are opaque and billed by what they stand for. */
const UNCOUNTED = new Set(
  'role type id call_id tool_call_id tool_use_id status cache_control signature encrypted_content'.split(' '),
);

function isMedia({ type, source }: Message): boolean {
  const holdsText = isRecord(source) && (source.type === 'text' || source.type === 'content');
  return typeof type === 'string' && MEDIA_TYPE.test(type) && !holdsText;
}

/** Arguments, or a result given as an object: the model reads its keys and numbers too. */
function isPayload(name: string, field: unknown): boolean {
  const isResult = (name === 'content' || name === 'output') && isRecord(field) && field.type === undefined;
  return isResult || name === 'input';
}

/** Counts every text in a message, known field or not. An image costs a flat figure, not its base64. */
export function countMessage(message: Message, count: TokenEstimator, mediaTokens: number): number {
  const countValue = (value: unknown, depth: number): number => {
    if (typeof value === 'string') return count(value);
    if (depth > MAX_DEPTH) throw new Error(`it is circular, or nested over ${MAX_DEPTH} levels deep.`);
    if (Array.isArray(value)) return sum(value.map((entry) => countValue(entry, depth + 1)));
    if (!isRecord(value)) return 0;
    if (isMedia(value)) return mediaTokens;
    const fields = Object.entries(value).filter(([name]) => !UNCOUNTED.has(name));
    return sum(
      fields.map(([name, field]) => countValue(isPayload(name, field) ? toText(field) : field, depth + 1)),
    );
  };
  return MESSAGE_OVERHEAD_TOKENS + countValue(message, 0);
}
