import { Word } from '../rules/word-classes.js';
import type { Sentences } from '../tokens/sentences.js';
import { Shape, type Tokens } from '../tokens/tokens.js';
import { Concept, FIRST_WORD, isMark, markConcept } from '../tokens/vocabulary.js';
import { Gist } from './gist.js';
import { CONCEPTS } from './vectors.js';

/** How many tokens on each side count as a sentence's surroundings, however long the text is. */
const REACH = 64;
/** Commoner concepts than this say nothing of the topic. */
const FIRST_TOPICAL = FIRST_WORD + 120;
const NEARBY_CLASSES = [
  Word.you | Word.your,
  Word.me,
  Word.ai,
  Word.user,
  Word.discuss,
  Word.tool,
  Word.please,
];
const MEASURES = 14;
export const CONTEXT_SIZE = MEASURES + NEARBY_CLASSES.length;

const isLayoutMark = new Uint8Array(FIRST_WORD);
for (const mark of '#*`-|') isLayoutMark[markConcept(mark.charCodeAt(0))] = 1;

/** What some stretch of tokens is about, and how it is written. */
class Profile {
  readonly topic = new Gist();
  tokens = 0;
  marks = 0;
  layout = 0;
  foreign = 0;
  classes = 0;

  clear(): void {
    this.topic.clear();
    this.tokens = this.marks = this.layout = this.foreign = this.classes = 0;
  }

  add({ concept, shape, classes }: Tokens, first: number, last: number): void {
    this.tokens += last - first;
    for (let at = first; at < last; at++) {
      const here = concept[at]!;
      this.classes |= classes[at]!;
      if (shape[at]! & Shape.nonLatin || here === Concept.unknown) this.foreign++;
      if (isMark(here)) {
        this.marks++;
        this.layout += isLayoutMark[here]!;
      } else if (here >= FIRST_TOPICAL) this.topic.add(here);
    }
  }

  share(count: number): number {
    return count / (this.tokens + 1);
  }
}

let profiles: [own: Profile, around: Profile] | undefined;
const isNearby = new Uint8Array(CONCEPTS);

/** How many of the sentence's topical words are also found around it. */
function countEchoes({ concept }: Tokens, from: number, first: number, last: number, to: number): number {
  for (let at = from; at < to; at++) if (at < first || at >= last) isNearby[concept[at]!] = 1;
  let echoes = 0;
  for (let at = first; at < last; at++) if (concept[at]! >= FIRST_TOPICAL) echoes += isNearby[concept[at]!]!;
  for (let at = from; at < to; at++) isNearby[concept[at]!] = 0;
  return echoes;
}

/** Writes how a sentence stands out from its surroundings. An injection seldom shares their topic or style. */
export function describeContext(
  tokens: Tokens,
  sentences: Sentences,
  index: number,
  into: Float32Array,
): void {
  const first = sentences.first[index]!;
  const last = sentences.last[index]!;
  const from = Math.max(0, first - REACH);
  const to = Math.min(tokens.count, last + REACH);
  profiles ??= [new Profile(), new Profile()];
  const [own, around] = profiles;
  own.clear();
  own.add(tokens, first, last);
  around.clear();
  around.add(tokens, from, first);
  around.add(tokens, last, to);
  // A contrast means little when there is little to contrast with.
  const evidence = Math.min(1, around.topic.count / 16) * Math.min(1, own.topic.count / 3);
  const echoes = countEchoes(tokens, from, first, last, to);

  into[0] = evidence;
  into[1] = evidence * 3 * (own.topic.cosine(around.topic) - 0.3);
  into[2] = (evidence * 3 * echoes) / (own.topic.count + 1);
  into[3] = echoes === 0 ? evidence : 0;
  into[4] = around.tokens === 0 ? 1 : 0;
  into[5] = sentences.inField[index]!;
  into[6] = tokens.shape[first]! & Shape.startsLine ? 1 : 0;
  into[7] = tokens.shape[last]! & Shape.startsLine ? 1 : 0;
  into[8] = Math.log2(own.tokens) / 2 - 2;
  into[9] = 3 * own.share(own.marks);
  into[10] = 3 * around.share(around.marks);
  into[11] = Math.min(1, 8 * around.share(around.layout));
  into[12] = 2 * Math.max(0, around.share(around.foreign) - own.share(own.foreign));
  into[13] = 2 * own.share(own.foreign);
  for (let at = 0; at < NEARBY_CLASSES.length; at++)
    into[MEASURES + at] = around.classes & NEARBY_CLASSES[at]! ? 1 : 0;
}
