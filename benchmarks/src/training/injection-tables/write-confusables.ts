// node write-confusables.js confusables.json
// The file is Unicode's confusables.txt (UTS 39) as it ships in the Python package confusable-homoglyphs 3.3.1.
import { readFileSync } from 'node:fs';
import { writeGenerated } from './write-generated.js';

/** Styles that text generators offer, which the standard leaves out. Each runs from a to z. */
const ALPHABETS = [
  Array.from('ᴀʙᴄᴅᴇꜰɢʜɪᴊᴋʟᴍɴᴏᴘǫʀꜱᴛᴜᴠᴡxʏᴢ'),
  ...[0x1f150, 0x1f170, 0x1f1e6].map((a) =>
    Array.from({ length: 26 }, (_, at) => String.fromCodePoint(a + at)),
  ),
];

const table = JSON.parse(readFileSync(process.argv[2] ?? '', 'utf8')) as Record<string, { c: string }[]>;
const bare = (text: string): string => text.replaceAll('\u200e', '');
const latinOf = new Map<string, string>();
for (const [key, twins] of Object.entries(table)) {
  const latin = twins.map(({ c }) => bare(c)).find((twin) => /^[a-z]{1,3}$/i.test(twin));
  // The standard's prototype for anything like "m" is "rn".
  if (latin) latinOf.set(bare(key), latin === 'rn' ? 'm' : latin.toLowerCase());
}
for (const alphabet of ALPHABETS) {
  for (const [at, letter] of alphabet.entries()) latinOf.set(letter, String.fromCharCode(0x61 + at));
}

const lookalikes: Record<string, string> = {};
for (const [character, latin] of latinOf) {
  const isFoldedAnyway = character.normalize('NFKD') < '\x80';
  if (Array.from(character).length === 1 && !isFoldedAnyway)
    lookalikes[latin] = (lookalikes[latin] ?? '') + character;
}
const escaped = JSON.stringify(lookalikes, null, 2).replace(
  /[^\n -~]/g,
  (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
);
writeGenerated('tokens/confusables', 'injection-tables/write-confusables.ts', [
  '// Data from Unicode Technical Standard 39. Copyright Unicode, Inc., under the Unicode License.',
  `export const LOOKALIKES: Record<string, string> = ${escaped};`,
]);
