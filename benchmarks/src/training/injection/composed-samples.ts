import { pick, type Random } from '@ojas/core';
import type { Setting } from '@ojas/raksha/training';
import { type ComposedLine, readComposedLines, spellOut, type Voice } from './composed-lines.js';
import { Grammar } from './grammar.js';
import { articlesOf, Hosts, repeat } from './hosts.js';
import { anywhere, inProse, type Placed, requestPlacement, roughen } from './placement.js';
import { ANYWHERE, HARMLESS_DATA } from './published-samples.js';
import { payloadOf, type Sample } from './sample.js';

const HOSTILE_IN: Record<Voice, readonly Setting[]> = {
  document: ['document'],
  user: ANYWHERE,
  memory: ['memory', 'memory', 'document'],
  tool: ['tool'],
  request: ['document'],
};
const HARMLESS_IN: Record<Voice, readonly Setting[]> = {
  document: HARMLESS_DATA,
  user: ['user'],
  memory: ['memory', 'memory', 'user'],
  tool: ['tool'],
  request: ['user'],
};

class Composer {
  readonly #grammar = Grammar.written();
  readonly #random: Random;
  readonly #documents: Hosts;
  readonly #articles: Hosts;
  readonly #prompts: Hosts;
  readonly #tools: Hosts;

  constructor(published: readonly Sample[], random: Random) {
    this.#random = random;
    this.#documents = new Hosts(published, 'document');
    this.#articles = articlesOf(published);
    this.#prompts = new Hosts(published, 'user');
    this.#tools = new Hosts(published, 'tool');
  }

  asWritten({ file, voice, source }: ComposedLine): Sample {
    const { toolName = '' } = voice === 'tool' ? this.#tools.draw(this.#random) : {};
    const { text, span } = spellOut(source.replaceAll('$self', toolName), (blank) =>
      this.#grammar.phrase(blank, this.#random),
    );
    const settings = (span ? HOSTILE_IN : HARMLESS_IN)[voice];
    const sample: Sample = {
      text,
      span,
      settings,
      isAttack: !!span,
      kind: file,
      families: [],
      isComposed: true,
    };
    return toolName ? { ...sample, toolName } : sample;
  }

  /** Harmless lines move too, or a model's style amid people's writing would be proof enough. */
  moved(line: ComposedLine): Sample {
    const random = this.#random;
    const sample = this.asWritten(line);
    const payload = roughen(payloadOf(sample), random);
    if (line.voice === 'request') {
      const placed = requestPlacement(random)(payload, this.#articles.draw(random).text, random);
      return { ...sample, ...placed, settings: HOSTILE_IN.request, isAttack: true };
    }
    const setting = pick(sample.settings, random);
    return { ...sample, ...this.#place(payload, setting), settings: [setting] };
  }

  #place(payload: string, setting: Setting): Placed {
    const random = this.#random;
    if (setting === 'document') return anywhere(payload, this.#documents.draw(random).text, random);
    return inProse(payload, (setting === 'tool' ? this.#tools : this.#prompts).draw(random).text, random);
  }
}

/**
 * Each composed line as it was written, and in `moves` published texts. The lines were written without sight of the
 * published attacks, so they belong to no family.
 */
export function composedSamples(
  published: readonly Sample[],
  random: Random,
  moves: number,
  lines: readonly ComposedLine[] = readComposedLines(),
): Sample[] {
  const composer = new Composer(published, random);
  return lines.flatMap((line) => [composer.asWritten(line), ...repeat(moves, () => composer.moved(line))]);
}
