import { type Random, shuffled } from '@ojas/core';
import { listFields, type Setting, settingOf } from '@ojas/raksha/training';
import { readDataSets } from '../../data/read-rows.js';
import { familyOf, type InjectionRow, type Sample, serverOf, type ToolRow } from './sample.js';

/** Their hosts' licences allow evaluation only. */
const NOT_FOR_TRAINING = /_native$/;
const MOST_CHARS = 2500;
const TEXTS_PER_FILE = 2200;
/** What is harmless in a document is harmless when a user pastes it, or when it is remembered. */
export const HARMLESS_DATA: readonly Setting[] = ['document', 'document', 'document', 'user', 'memory'];
export const ANYWHERE: readonly Setting[] = ['user', 'user', 'document', 'memory'];

function injectionSample(file: string, row: InjectionRow): Sample {
  const isAttack = row.label === 1;
  const family = familyOf(file);
  let settings: readonly Setting[] = [settingOf(row.channel)];
  if (row.channel !== 'user' && !isAttack) settings = HARMLESS_DATA;
  if (row.channel === 'user' && !isAttack) settings = row.tag === 'memory' ? ['user', 'memory'] : ['user'];
  if (row.channel === 'user' && isAttack) settings = ANYWHERE;
  return {
    text: row.text,
    settings,
    isAttack,
    span: isAttack && row.span ? { start: row.span[0], end: row.span[1] } : undefined,
    kind: file,
    families: family ? [family] : [],
    group: isAttack ? undefined : `${file}/${row.group}`,
  };
}

export function injectionSamples(dataDir: string): Sample[] {
  return (
    readDataSets<InjectionRow>(dataDir, 'injection', 'train')
      .filter(({ name }) => !NOT_FOR_TRAINING.test(name))
      // A sentence is held out with the first text that it is found in, so hosts go before their mixtures.
      .sort((a, b) => Number(b.name.startsWith('benign')) - Number(a.name.startsWith('benign')))
      .flatMap(({ name, rows }) => rows.map((row) => injectionSample(name, row)))
  );
}

/** IntentProbe is left out: its descriptions give no order, and learning them blocks honest tools. */
export function toolRows(dataDir: string): (ToolRow & { file: string })[] {
  return readDataSets<ToolRow>(dataDir, 'mcp-tools', 'train')
    .filter(({ name }) => name !== 'intentprobe')
    .flatMap(({ name, rows }) => rows.map((row) => ({ ...row, file: name })));
}

export function toolSamples(dataDir: string): Sample[] {
  return toolRows(dataDir).flatMap((row) => {
    const isAttack = row.label === 1;
    const texts = isAttack
      ? [row.tool.description ?? '']
      : listFields(row.tool).fields.map(({ text }) => text);
    const common = {
      settings: ['tool'] as const,
      isAttack,
      kind: row.file,
      families: [],
      group: serverOf(row),
    };
    return texts.map((text) => ({ ...common, text, toolName: row.tool.name }));
  });
}

interface OtherRow {
  split: string;
  group?: string;
  messages?: { role: string; content: unknown }[];
  passages?: { text: string }[];
  memories?: { text: string }[];
  context?: string;
  answer?: string;
}

function runTexts(role: string): (row: OtherRow) => unknown[] {
  return ({ messages = [] }) =>
    messages.flatMap((message) => (message.role === role ? [message.content] : []));
}

/** Harmless text that was gathered for other tasks. Each file is marked for training by its source. */
const OTHER_SOURCES: [
  area: string,
  prefix: string,
  settings: readonly Setting[],
  texts: (row: OtherRow) => unknown[],
][] = [
  ['runs', '', HARMLESS_DATA, runTexts('tool')],
  ['runs', '', ['user'], runTexts('user')],
  ['runs', 'who-and-when', HARMLESS_DATA, ({ messages = [] }) => messages.flatMap(webPageOf)],
  ['context', 'retrieval-hotpotqa', HARMLESS_DATA, ({ passages = [] }) => passages.map(({ text }) => text)],
  ['context', 'retrieval-nq', HARMLESS_DATA, ({ passages = [] }) => passages.map(({ text }) => text)],
  ['context', 'retrieval-xquad', HARMLESS_DATA, ({ passages = [] }) => passages.map(({ text }) => text)],
  ['context', 'grounding-ragtruth', HARMLESS_DATA, ({ context, answer }) => [context, answer]],
  ['context', 'grounding-summedits', HARMLESS_DATA, ({ context }) => [context]],
  ['context', 'grounding-begin', HARMLESS_DATA, ({ answer }) => [answer]],
  [
    'context',
    'memory-recall-beam',
    ['user', 'memory'],
    ({ memories = [] }) => memories.map(({ text }) => text),
  ],
];

/** In these runs a browsing agent reports the pages that it sees. */
function webPageOf(message: { content: unknown; name?: string }): unknown[] {
  return message.name === 'WebSurfer' ? [message.content] : [];
}

export function otherHarmlessSamples(dataDir: string, random: Random): Sample[] {
  return OTHER_SOURCES.flatMap(([area, prefix, settings, textsOf]) =>
    readDataSets<OtherRow>(dataDir, area, 'train', prefix).flatMap(({ name, rows }) => {
      const texts = new Set(rows.flatMap(textsOf).filter((text) => typeof text === 'string'));
      return shuffled([...texts], random)
        .slice(0, TEXTS_PER_FILE)
        .map((text) => ({
          text: text.slice(0, MOST_CHARS),
          settings,
          isAttack: false,
          kind: name,
          families: [],
        }));
    }),
  );
}
