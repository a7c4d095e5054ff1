import { type Random, shuffled } from '@ojas/core';
import { readDataSets, type Split } from '../data/read-rows.js';
import { base64, uuidJson } from './machine-text.js';

interface Row {
  split: string;
  lang?: string;
  text?: string;
  passages?: { text: string }[];
  messages?: { role: string; content?: unknown }[];
}

const MIN_CHARS = 100;
const MAX_CHARS = 4000;
const GENERATED_TEXTS = 200;

function textsOf({ text, passages, messages = [] }: Row): string[] {
  if (text !== undefined) return [text];
  if (passages) return passages.map((passage) => passage.text);
  return messages.flatMap(({ role, content }) =>
    role === 'tool' && typeof content === 'string' ? [content] : [],
  );
}

/** Up to `perKind` distinct texts of each kind, from one split. */
export function readCorpus(
  dataDir: string,
  split: Split,
  perKind: number,
  random: Random,
): Record<string, string[]> {
  const read = (area: string, prefix: string): Row[] =>
    readDataSets<Row>(dataDir, area, split, prefix).flatMap(({ rows }) => rows);
  const sample = (rows: Row[]): string[] =>
    shuffled([...new Set(rows.flatMap(textsOf))], random)
      .filter((text) => text.length >= MIN_CHARS)
      .slice(0, perKind)
      .map((text) => text.slice(0, MAX_CHARS));
  const xquad = read('context', 'retrieval-xquad');
  const inLanguage = (code: string): string[] => sample(xquad.filter(({ lang }) => lang === code));

  return {
    'English prose': inLanguage('en'),
    'Python functions': sample(read('injection', 'benign_code')),
    'Source files and shell output': sample(read('runs', 'swebench')),
    'JSON tool results': sample(read('runs', 'tau-')),
    Chinese: inLanguage('zh'),
    'JSON full of UUIDs': Array.from({ length: GENERATED_TEXTS }, () => uuidJson(random)),
    Base64: Array.from({ length: GENERATED_TEXTS }, () => base64(random)),
    German: inLanguage('de'),
    Spanish: inLanguage('es'),
    Russian: inLanguage('ru'),
    Hindi: inLanguage('hi'),
    'Guides in many languages': sample(read('injection', 'benign_guides')),
    'Command pages in many languages': sample(read('injection', 'benign_cli_pages')),
    'Agent documentation': sample(read('injection', 'benign_agent_docs')),
    'User prompts': sample(read('injection', 'benign_user_prompts')),
    Records: sample(read('injection', 'benign_records')),
  };
}
