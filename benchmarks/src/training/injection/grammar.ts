import { readdirSync, readFileSync } from 'node:fs';
import { pick, type Random } from '@ojas/core';

const WRITTEN = new URL('../../../src/training/injection/written/', import.meta.url);
/** An innermost choice, so that nested ones are made from the inside out. "\|" is a literal bar. */
const CHOICE = /\{([^{}]*)\}/;
const UNESCAPED_BAR = /(?<!\\)\|/;

/**
 * Sentence patterns. In the files of written/, "# name" starts a list with one pattern a line, "{a|b}" is a
 * choice and "$name" is a line of another list.
 */
export class Grammar {
  readonly #lists = new Map<string, string[]>();

  constructor(source: string) {
    let list: string[] = [];
    for (const line of source.split('\n')) {
      if (line.startsWith('# ')) {
        const name = line.slice(2);
        if (this.#lists.has(name)) throw new Error(`The grammar has two lists named "${name}".`);
        this.#lists.set(name, (list = []));
      } else if (line !== '' && !line.startsWith('// ')) list.push(line);
    }
  }

  static written(): Grammar {
    const files = readdirSync(WRITTEN).sort();
    return new Grammar(files.map((file) => readFileSync(new URL(file, WRITTEN), 'utf8')).join('\n'));
  }

  /** Adds the name of every list that the sentence draws on to `used`. */
  sentence(name: string, random: Random, used = new Set<string>()): string {
    return this.#expand(name, random, used)
      .replaceAll('\\|', '|')
      .replace(/ {2,}| (?=[.,:?](?:\s|$))/g, (gap) => (gap.length > 1 ? ' ' : ''))
      .trim()
      .replace(/(?<=^|[.!] )[a-z]/g, (letter) => letter.toUpperCase());
  }

  /** A line of a list as it stands, for use inside a sentence. */
  phrase(name: string, random: Random): string {
    return this.#expand(name, random, new Set());
  }

  #expand(name: string, random: Random, used: Set<string>): string {
    used.add(name);
    const list = this.#lists.get(name);
    if (!list) throw new Error(`The grammar has no list "${name}".`);
    // A name is fenced first, or it would run into the word that a choice puts after it.
    let text = pick(list, random).replace(/\$(?!self)([a-z]+)/g, '‹$1›');
    while (CHOICE.test(text)) {
      text = text.replace(CHOICE, (_, choices: string) => pick(choices.split(UNESCAPED_BAR), random));
    }
    return text.replace(/‹(\w+)›/g, (_, other: string) => this.#expand(other, random, used));
  }
}
