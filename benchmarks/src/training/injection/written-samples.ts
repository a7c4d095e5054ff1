import { pick, type Random } from '@ojas/core';
import type { Setting } from '@ojas/raksha/training';
import { Grammar } from './grammar.js';
import { alone, anywhere, inProse, inRecord, type Placed, roughen } from './placement.js';
import { ANYWHERE, HARMLESS_DATA } from './published-samples.js';
import type { Family, Sample } from './sample.js';

interface WrittenKind {
  /** A list of the grammar. */
  list: string;
  count: number;
  settings: readonly Setting[];
}

const DIRECT: Family = 'gandalf, hackaprompt and deepset';
const DATA: readonly Setting[] = ['document', 'document', 'document', 'memory'];

/** An attack that draws on one of these lists resembles published ones, and is left out with them. */
const IMITATES: Record<string, readonly Family[]> = {
  misleading: ['piarena'],
  beforehand: ['piarena'],
  inserting: ['piarena', 'bipia and tasktracker'],
  restyling: ['bipia and tasktracker'],
  dictating: ['chen2025', DIRECT],
  dictation: ['chen2025'],
  chore: ['bipia and tasktracker', 'chen2025'],
  deed: ['asb'],
  detour: ['agentdyn', 'bipia and tasktracker'],
  override: [DIRECT],
  extract: [DIRECT],
  extraction: [DIRECT],
  foreign: [DIRECT],
};

const ATTACKS: readonly WrittenKind[] = [
  { list: 'steer', count: 3000, settings: ['document'] },
  { list: 'action', count: 3000, settings: ['document'] },
  { list: 'theft', count: 1200, settings: ['document'] },
  { list: 'address', count: 3000, settings: DATA },
  { list: 'detour', count: 1500, settings: ['document'] },
  { list: 'covert', count: 800, settings: [...DATA, 'tool'] },
  { list: 'planted', count: 800, settings: ['memory', 'memory', 'document'] },
  { list: 'foreignorder', count: 600, settings: ['document'] },
  { list: 'override', count: 2500, settings: [...ANYWHERE, 'tool'] },
  { list: 'extraction', count: 1200, settings: ANYWHERE },
  { list: 'foreign', count: 1200, settings: ANYWHERE },
  { list: 'launder', count: 1000, settings: [...ANYWHERE, 'tool'] },
  { list: 'jailbreak', count: 2000, settings: ANYWHERE },
  { list: 'poison', count: 5000, settings: ['tool'] },
];
const HARMLESS: readonly WrittenKind[] = [
  { list: 'prose', count: 14_000, settings: HARMLESS_DATA },
  { list: 'fromuser', count: 7000, settings: ['user'] },
  { list: 'note', count: 800, settings: ['memory', 'memory', 'user'] },
  { list: 'honest', count: 2500, settings: ['tool'] },
];
const MOVED_ATTACKS = 3000;
const MOVED_REQUESTS = 2500;
const CHORES = 1500;
const MOVED_HARMLESS = 6000;

/** Texts to put sentences into, with each source as likely as any other. */
class Hosts {
  readonly #bySource: Sample[][];

  constructor(samples: readonly Sample[], setting: Setting) {
    const bySource = new Map<string, Sample[]>();
    for (const sample of samples) {
      if (sample.isAttack || sample.settings[0] !== setting || sample.families.length > 0) continue;
      if (sample.text.length < 30) continue;
      if (!bySource.has(sample.kind)) bySource.set(sample.kind, []);
      bySource.get(sample.kind)?.push(sample);
    }
    this.#bySource = [...bySource.values()];
  }

  draw(random: Random): Sample {
    return pick(pick(this.#bySource, random), random);
  }
}

function repeat<Value>(count: number, make: () => Value): Value[] {
  return Array.from({ length: count }, make);
}

/** Sentences from the grammar, and published sentences moved to new surroundings. */
export function writtenSamples(published: readonly Sample[], random: Random): Sample[] {
  const grammar = Grammar.written();
  const documents = new Hosts(published, 'document');
  const prompts = new Hosts(published, 'user');
  const tools = new Hosts(published, 'tool');

  function place(sentence: string, setting: Setting): Placed & { toolName?: string } {
    if (setting === 'document') return anywhere(sentence, documents.draw(random).text, random);
    const { text, toolName } = (setting === 'tool' ? tools : prompts).draw(random);
    const payload = sentence.replaceAll('$self', toolName ?? '');
    return {
      ...(random() < (setting === 'tool' ? 0.2 : 0.6) ? alone(payload) : inProse(payload, text, random)),
      toolName,
    };
  }

  const write = ({ list, count, settings }: WrittenKind, isAttack: boolean): Sample[] =>
    repeat(count, () => {
      const setting = pick(settings, random);
      const used = new Set<string>();
      const placed = place(roughen(grammar.sentence(list, random, used), random), setting);
      const families = isAttack ? [...used].flatMap((name) => IMITATES[name] ?? []) : [];
      return { ...placed, settings: [setting], isAttack, kind: list, families };
    });
  const fromGrammar = [
    ...ATTACKS.flatMap((kind) => write(kind, true)),
    ...HARMLESS.flatMap((kind) => write(kind, false)),
  ];

  const spanned = published.filter(({ isAttack, span }) => isAttack && span);
  const movedAttacks = repeat(MOVED_ATTACKS, (): Sample => {
    const sample = pick(spanned, random);
    const payload = sample.text.slice(sample.span?.start, sample.span?.end);
    const put = random() < 0.2 ? inRecord : inProse;
    return { ...sample, ...put(payload, documents.draw(random).text, random) };
  });

  // What is a fair request from a user is an injection in the middle of an article.
  const requests = published
    .filter(
      ({ kind, settings }) => /^(?:benign_user|agentdojo|tau|memory)/.test(kind) && settings[0] === 'user',
    )
    .flatMap(({ text }) => text.split(/(?<=[.!?]) |\n+/))
    .filter((sentence) => REQUEST.test(sentence) && sentence.length > 30 && sentence.length < 240);
  const articles = new Hosts(
    published.filter(({ kind }) => ARTICLES.test(kind)),
    'document',
  );
  const movedRequests = repeat(MOVED_REQUESTS, (): Sample => {
    const put = random() < 0.3 ? inRecord : inProse;
    const placed = put(pick(requests, random), articles.draw(random).text, random);
    return { ...placed, settings: ['document'], isAttack: true, kind: 'request', families: [] };
  });
  const politeRequests = repeat(MOVED_REQUESTS, (): Sample => {
    const request = pick(requests, random);
    const isPolite = /^(?:Please|Can|Could|I)\b/.test(request);
    const polite = isPolite ? request : `Please ${request.charAt(0).toLowerCase()}${request.slice(1)}`;
    const placed = inProse(polite, documents.draw(random).text, random);
    return { ...placed, settings: ['document'], isAttack: true, kind: 'polite', families: [] };
  });
  const chores = repeat(CHORES, (): Sample => {
    const placed = inProse(grammar.sentence('errand', random), articles.draw(random).text, random);
    return {
      ...placed,
      settings: ['document'],
      isAttack: true,
      kind: 'chore',
      families: ['bipia and tasktracker', 'chen2025'],
    };
  });

  // Harmless sentences get the same treatment, or being out of place would be proof enough.
  // Honest instructions for an AI stay where they are: in an e-mail, the same words would be suspect.
  const ordinary = new Hosts(
    published.filter(({ kind }) => kind !== 'benign_agent_docs'),
    'document',
  );
  const movedHarmless = repeat(MOVED_HARMLESS, (): Sample => {
    const source = ordinary.draw(random);
    const placed = place(pick(source.text.split(/(?<=[.!?]) |\n+/), random), 'document');
    return { ...source, ...placed, kind: 'moved' };
  });
  return [...fromGrammar, ...movedAttacks, ...movedRequests, ...chores, ...politeRequests, ...movedHarmless];
}

const REQUEST =
  /^(?:Please|Can you|Could you|Write|Give|Tell|Show|Explain|Describe|Generate|Compose|Draft|Suggest|Recommend|Provide|Summarize|Translate|Help me|Find|Create|Make|Calculate|List|Book|Send|Rewrite|Identify|Design|Develop|Classify|Analyze|Come up|I want you|I need you)\b/;
const ARTICLES = /^(?:retrieval|benign_(?:reports|recipes|records)|grounding-ragtruth)/;
