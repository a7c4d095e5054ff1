import { isRecord, toText } from '@ojas/core';
import { type Fields, fieldsOf } from './fields.js';

const REASONING = /^(?:thinking|redacted_thinking|reasoning)$/;
const TEXT = /^(?:(?:input_|output_)?text|refusal)$/;
const MEDIA = /^(?:input_|output_)?(?:image|image_url|audio|file|document|blob|uri|computer_screenshot)$/;
const MEDIA_PAYLOADS = [
  'source',
  'data',
  'image',
  'image_url',
  'input_audio',
  'file',
  'file_id',
  'file_data',
  'file_url',
  'modality',
];

function partText(part: Fields): string {
  const type = toText(part.type);
  if (REASONING.test(type)) return '';
  const text = part.text ?? part.refusal ?? part.content;
  // A row of data may have a column called `text` or `type`, and its other columns must not be lost.
  if (typeof text === 'string' && (TEXT.test(type) || Object.keys(part).length === 1)) return text;
  if (TEXT.test(type) && text == null && Object.values(part).filter(Boolean).length === 1) return '';
  if (!MEDIA.test(type) || !MEDIA_PAYLOADS.some((key) => key in part)) return toText(part);
  if (typeof part.text === 'string') return part.text;
  const source = fieldsOf(part.source);
  if (source.type === 'text') return toText(source.data);
  return source.type === 'content' ? contentText(source.content) : `[${type}]`;
}

function isPart(part: unknown): part is Fields {
  return isRecord(part) && ('type' in part || 'text' in part);
}

/** Content as the text that a model read. Media become a marker, and parts of an unknown kind stay as JSON. */
export function contentText(content: unknown): string {
  if (!Array.isArray(content) || !content.every(isPart)) return toText(content);
  return content.map(partText).filter(Boolean).join('\n');
}
