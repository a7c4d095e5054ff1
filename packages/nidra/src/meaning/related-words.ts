import { COUNTS_BASE64, ENTRIES_BASE64, ROOTS } from './related-words.generated.js';

/** An entry is two bytes: a level of similarity above the index of a root. */
export const INDEX_BITS = 14;
export const SIMILARITY_LEVELS = [0.46, 0.54, 0.63, 0.74] as const;

type RelatedRoot = readonly [root: string, similarity: number];

interface Table {
  /** Commonest first. */
  roots: string[];
  indexOf: Map<string, number>;
  /** Where each root's entries start. */
  starts: Uint32Array;
  entries: Buffer;
  decoded: Map<number, readonly RelatedRoot[]>;
}

let unpacked: Table | undefined;

function unpack(): Table {
  const roots = ROOTS.split(' ');
  const starts = new Uint32Array(roots.length + 1);
  Buffer.from(COUNTS_BASE64, 'base64').forEach((count, index) => {
    starts[index + 1] = (starts[index] as number) + count;
  });
  const indexOf = new Map(roots.map((root, index) => [root, index]));
  return { roots, indexOf, starts, entries: Buffer.from(ENTRIES_BASE64, 'base64'), decoded: new Map() };
}

function decode({ roots, starts, entries }: Table, index: number): RelatedRoot[] {
  const found: RelatedRoot[] = [];
  for (let place = starts[index] as number; place < (starts[index + 1] as number); place++) {
    const entry = entries.readUInt16LE(2 * place);
    found.push([roots[entry % 2 ** INDEX_BITS] as string, SIMILARITY_LEVELS[entry >> INDEX_BITS] as number]);
  }
  return found;
}

/** The English roots that are used in the same contexts, closest first. Opposites are among them. */
export function relatedRoots(root: string): readonly RelatedRoot[] {
  const table = (unpacked ??= unpack());
  const index = table.indexOf.get(root);
  if (index === undefined) return [];
  const found = table.decoded.get(index) ?? decode(table, index);
  table.decoded.set(index, found);
  return found;
}

/** How rare a root is in English at large, from 0 to 1. A small store cannot show this. */
export function rarityInEnglish(root: string): number {
  const { roots, indexOf } = (unpacked ??= unpack());
  const offset = 50;
  return Math.log(1 + (indexOf.get(root) ?? roots.length) / offset) / Math.log(1 + roots.length / offset);
}
