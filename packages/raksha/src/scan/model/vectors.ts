import { FIRST_WORD } from '../tokens/vocabulary.js';
import { WORD_VECTORS } from './vectors.generated.js';

export const DIMENSIONS = 64;
/** What one step of a stored byte is worth. */
export const VECTOR_SCALE = 1 / 200;
export const CONCEPTS = FIRST_WORD + 7000;

let decoded: Int8Array | undefined;

/** A row for each concept. Those of marks and other non-words are zero: the model learns them. */
export function conceptVectors(): Int8Array {
  if (!decoded) {
    decoded = new Int8Array(CONCEPTS * DIMENSIONS);
    Buffer.from(decoded.buffer).write(WORD_VECTORS, FIRST_WORD * DIMENSIONS, 'base64');
  }
  return decoded;
}
