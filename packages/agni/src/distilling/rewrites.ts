export const DISTIL_INTENSITIES = ['light', 'standard', 'aggressive'] as const;
export type DistilIntensity = (typeof DISTIL_INTENSITIES)[number];

/** "Sure!" can be the answer to a question, so it goes only when the real reply plainly follows. */
const GREETING =
  /^(?:(?:(?:that['’]s an? |what an? )?(?:great|good|excellent) question|thanks? (?:you )?for (?:asking|(?:the|your) question)|(?:I['’]d be |I would be |I['’]m )?(?:happy|glad) to help(?: you)?(?: with (?:that|this))?)[.!]|(?:sure(?: thing)?|certainly|of course|absolutely)[.!,](?= (?:here|I['’]ll|I['’]d|I will|I can|let)\b)) */i;

const SIGN_OFF =
  /(?:^|(?<=[.!?]) )(?:(?:I )?hope (?:this|that) helps|happy coding|(?:please )?(?:let me know|feel free to (?:ask|reach out)) if you (?:have any (?:other |more |further )?questions|need (?:anything else|(?:any )?(?:more|further) help))|is there anything else I can help(?: you)? with)[.!?]?$/i;

const LEAD_IN =
  /(?<=^|[.!?] |^[-*] )(?:It(?: is|['’]s) (?:important to note|worth noting|worth mentioning) that|It should be noted that|(?:Please note|Keep in mind) that|As (?:you can see|a matter of fact|mentioned (?:earlier|above)),|(?:Basically|Essentially|Simply put|Needless to say),) (\S*)/g;

const SHORTER = new Map([
  ['in order to', 'to'],
  ['due to the fact that', 'because'],
  ['in spite of the fact that', 'although'],
  ['despite the fact that', 'although'],
  ['in the event that', 'if'],
  ['at this point in time', 'now'],
  ['with regard to', 'about'],
  ['has the ability to', 'can'],
  ['prior to', 'before'],
  ['a large number of', 'many'],
  ['on a regular basis', 'regularly'],
]);
/** After these the phrase is read another way: "put them in order to see", "the prior to use". */
const OTHER_READING =
  '(?<!\\b(?:the|a|is|are|be|them|it|put \\w{1,20}|put the \\w{1,20}) (?=in order|prior))';
const WORDY = new RegExp(
  `(?<=^|[ (])${OTHER_READING}(?:${[...SHORTER.keys()].join('|')})(?=[ ,]|\\.?$|\\. )`,
  'gi',
);

const INTENSIFIER = /(?<= )(?:really|very|quite|actually|basically|simply|definitely) (?=\p{L})/gu;
const ARTICLE = /(?<= )the (?=\p{L})/gu;
const NEGATION = /\b(?:no|not|never|none|nothing|neither|nor|cannot|without|hardly)\b|n['’]t\b/i;

/** Code, links, addresses and quotations. Each is bounded or stops at its own opener, so the scan is linear. */
const VERBATIM_SPAN =
  /(``.{0,500}?``|`[^`]*`|"[^"]*"|“[^“”]*”|(?<![\p{L}\p{N}])'[^']*'|\]\([^()]*\)|<[^<>]*>)/u;

/** Only a plain word is capitalised: "iOS", "npm.cmd" and a URL would be spoilt. */
function capitalised(word: string): string {
  return /^\p{Ll}+,?$/u.test(word) ? word.charAt(0).toUpperCase() + word.slice(1) : word;
}

function removeAll(pattern: RegExp, line: string): string {
  let rest = line;
  // A reply has a few pleasantries at most, and the cap keeps a hostile one from costing quadratic time.
  for (let round = 0; round < 4; round++) rest = rest.replace(pattern, '');
  return rest;
}

export function dropGreeting(line: string): string {
  const rest = removeAll(GREETING, line);
  return rest === line ? line : rest.replace(/^\S+/, capitalised);
}

export function dropSignOff(line: string): string {
  return removeAll(SIGN_OFF, line);
}

function dropFiller(prose: string): string {
  return prose
    .replace(LEAD_IN, (_, next: string) => capitalised(next))
    .replace(WORDY, (phrase) => {
      const shorter = SHORTER.get(phrase.toLowerCase()) ?? phrase;
      return /^\p{Lu}/u.test(phrase) ? capitalised(shorter) : shorter;
    });
}

/** Rewrites one line of prose. No pattern above holds a digit or a negation, or matches inside a word. */
export function tighten(line: string, intensity: DistilIntensity): string {
  if (intensity === 'light') return line;
  // "Not very safe" does not mean "not safe".
  const keepsIntensifiers = NEGATION.test(line);
  const rewrite = (prose: string): string => {
    const plain = dropFiller(prose);
    if (intensity === 'standard') return plain;
    return (keepsIntensifiers ? plain : plain.replace(INTENSIFIER, '')).replace(ARTICLE, '');
  };
  return line
    .split(VERBATIM_SPAN)
    .map((part, index) => (index % 2 === 0 ? rewrite(part) : part))
    .join('');
}
