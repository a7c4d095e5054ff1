import { Tokenizer } from '@huggingface/tokenizers';
import { BoundedMap, errorMessage } from '@ojas/core';
import * as z from 'zod';
import { readModelJson } from '../files/model-files.js';
import { type ModelSource, modelError } from '../files/model-source.js';
import type { Tokens } from './protocol.js';

const FILE = 'tokenizer.json';
const tokenizerSchema = z.looseObject({
  added_tokens: z.array(z.looseObject({ id: z.int(), content: z.string(), special: z.boolean().optional() })),
});
type TokenizerFile = z.output<typeof tokenizerSchema>;

/** The part of the library's tokenizer that is used here. Its own declarations do not resolve under nodenext. */
interface Library {
  model: { vocab: unknown[] };
  encode(text: string, options: { add_special_tokens: false }): { ids: number[] };
  token_to_id(token: string): number | undefined;
  post_processor:
    | ((
        first: string[],
        second: string[] | null,
        special: true,
      ) => { tokens: string[]; token_type_ids?: number[] })
    | null;
}

/** A word with the blanks before it. No tokenizer joins across such a boundary, so words can be cached. */
const WORD = /[ \t\n\r]*[^ \t\n\r]{0,2000}/gu;
const CACHED_WORD_CHARS = 40;
const PLACEHOLDERS = ['\0first', '\0second'] as const;

/** A place in the model's input: a special token, or one of the texts. */
export type Slot = { type: number } & ({ id: number } | { text: number });

/** A model's own tokenizer, with offsets, which the library does not give. */
export class TextEncoder {
  readonly #library: Library;
  readonly #specialIds: ReadonlyMap<string, number>;
  readonly #words = new BoundedMap<string, readonly number[]>(50_000);
  /** The layout for one text, and for two. */
  readonly layouts: readonly [Slot[], Slot[]];

  static async read(source: ModelSource): Promise<TextEncoder> {
    const file = await readModelJson(source, FILE, tokenizerSchema);
    try {
      return new TextEncoder(file);
    } catch (error) {
      throw modelError('MODEL_DAMAGED', source, FILE, `is not a usable tokenizer (${errorMessage(error)})`);
    }
  }

  private constructor(file: TokenizerFile) {
    // A text that spells out "[SEP]" is read as that text, and cannot end the model's input early.
    const ordinary = file.added_tokens.filter((token) => !token.special);
    this.#library = new Tokenizer({ ...file, added_tokens: ordinary }, {});
    this.#specialIds = new Map(file.added_tokens.map(({ content, id }) => [content, id]));
    this.layouts = [this.#layout(null), this.#layout([PLACEHOLDERS[1]])];
  }

  get vocabularySize(): number {
    return this.#library.model.vocab.length;
  }

  encode(text: string): Tokens {
    const [ids, starts, ends]: [number[], number[], number[]] = [[], [], []];
    for (const { 0: word, index } of text.matchAll(WORD)) {
      const end = index + word.length;
      const start = end - word.trimStart().length;
      for (const id of this.#idsOf(word)) {
        ids.push(id);
        starts.push(start);
        ends.push(end);
      }
    }
    return { ids: Int32Array.from(ids), starts: Int32Array.from(starts), ends: Int32Array.from(ends) };
  }

  #idsOf(word: string): readonly number[] {
    const known = this.#words.get(word);
    if (known) return known;
    const isCached = word.length <= CACHED_WORD_CHARS;
    // A slice keeps its whole parent string alive in V8; joining makes a flat copy.
    const own = isCached ? word.split('').join('') : word;
    const { ids } = this.#library.encode(own, { add_special_tokens: false });
    if (isCached) this.#words.set(own, ids);
    return ids;
  }

  #layout(second: string[] | null): Slot[] {
    const first = [PLACEHOLDERS[0]];
    const laid = this.#library.post_processor?.(first, second, true) ?? {
      tokens: [...first, ...(second ?? [])],
    };
    return laid.tokens.map((token, at) => {
      const type = laid.token_type_ids?.[at] ?? 0;
      const text = PLACEHOLDERS.findIndex((placeholder) => placeholder === token);
      if (text >= 0) return { type, text };
      const id = this.#specialIds.get(token) ?? this.#library.token_to_id(token);
      if (id === undefined) throw new Error(`${token} is not in its vocabulary`);
      return { type, id };
    });
  }
}
