import { isUtf8 } from 'node:buffer';
import { isRecord } from '@ojas/core';

const TEXT_TYPE = /^text\/|json|xml|yaml|javascript/i;
const NOT_BASE64 = /[^A-Za-z\d+/=\r\n]/;
/** A shorter plain word is structure. Left in, it would break up a sentence that spans two blocks. */
const LABEL = /^[\w$/.-]{0,15}$/;

/** The text in a base64 payload. A picture or a sound has none, and is not screened. */
function decoded(payload: string, mimeType: unknown): string {
  if (NOT_BASE64.test(payload)) return payload;
  const bytes = Buffer.from(payload, 'base64');
  return isUtf8(bytes) || TEXT_TYPE.test(String(mimeType)) ? bytes.toString() : '';
}

function textOf(holder: Record<string, unknown>, key: string, value: string): string {
  const isMedia = key === 'data' && (holder.type === 'image' || holder.type === 'audio');
  if (isMedia || (key === 'blob' && typeof holder.uri === 'string')) return decoded(value, holder.mimeType);
  return (key === 'type' || key === 'role') && LABEL.test(value) ? '' : value;
}

/** Every key and string in a JSON value, in order and once each: structured content often repeats the text. */
export function readableText(root: unknown, without = ''): string {
  const texts = new Set<string>();
  const open = [root];
  while (open.length > 0) {
    const value = open.pop();
    if (typeof value === 'string') texts.add(value);
    else if (Array.isArray(value)) for (const child of value.toReversed()) open.push(child);
    else if (isRecord(value)) {
      for (const [key, child] of Object.entries(value).reverse()) {
        open.push(typeof child === 'string' ? textOf(value, key, child) : child, LABEL.test(key) ? '' : key);
      }
    }
  }
  texts.delete('');
  texts.delete(without);
  return [...texts].join('\n');
}
