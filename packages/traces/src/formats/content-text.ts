import { isRecord, toText } from '@ojas/core';
import { type Fields, fieldsOf } from './fields.js';

const REASONING = new Set<unknown>(['thinking', 'redacted_thinking', 'reasoning']);
const MEDIA = /^(?:input_|output_)?(?:image|image_url|audio|file|document|blob|uri|computer_screenshot)$/;

function partText(part: Fields): string {
  if (REASONING.has(part.type)) return '';
  const text = part.text ?? part.refusal ?? (part.type === 'text' ? part.content : undefined);
  // A row of data may have a column called `text`, and its other columns must not be lost.
  if (typeof text === 'string' && (/text|refusal/.test(toText(part.type)) || Object.keys(part).length === 1))
    return text;
  const source = fieldsOf(part.source);
  if (source.type === 'text') return toText(source.data);
  const isMedia = typeof part.type === 'string' && MEDIA.test(part.type) && source.type !== 'content';
  return isMedia ? `[${toText(part.type)}]` : toText(part);
}

/** Content as the text that a model read. Media become a marker, and parts of an unknown kind stay as JSON. */
export function contentText(content: unknown): string {
  const isParts =
    Array.isArray(content) && content.every((part) => isRecord(part) && ('type' in part || 'text' in part));
  return isParts ? content.map(partText).filter(Boolean).join('\n') : toText(content);
}
