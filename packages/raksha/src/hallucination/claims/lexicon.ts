import { stem } from '@ojas/core';

const NEGATORS =
  'not no never none nobody nothing neither nor without cannot unable lack lacks lacked lacking fail fails failed';

/** Words with which an answer talks about itself or its sources. They claim nothing about the world. */
const FRAMING = `according additional additionally answer appear article ask author available base brief certainly conclude
conclusion content context data describe detail discuss document etc example explain finally follow further furthermore
generally give given help highlight hope however include indicate information instance like may meanwhile mention moreover
note objective offer overall overview paper passage please pm provide question refer regard report respectively response said
say seem several source specific specifically state step structured suggest summarise summarize summary sure text therefore
thus use various well word yes`;

/** Words that limit or reverse what is said. */
const QUALIFIERS =
  'all always barely but entirely except exclusively few hardly instead merely only partial partly rather solely sometimes';

/** Each line sets words against one another: any on one side contradicts any on the other. */
const OPPOSITES = `increase rise rose grow grew raise boost gain higher more up expand maximize / decrease fall fell drop decline reduce lower less fewer down cut shrink minimize
improve enhance better outperform superior benefit help / worsen worse degrade underperform inferior harm hinder damage
good great excellent positive happy satisfied pleased impressive / bad poor terrible negative unhappy disappointed mediocre
win won victory succeed success successful / lose lost loss defeat failure
accept approve agree support allow confirm admit / reject refuse oppose deny ban forbid prevent decline cancel
large big huge major high many significant / small tiny minor low few slight
fast quick rapid faster / slow slower
easy simple easier / hard difficult complex complicated harder
cheap affordable free / expensive costly
before earlier early previous past / after later late next future
start begin began open launch / end stop finish close
new young modern / old outdated ancient
strong strength / weak weakness
long longer / short shorter
buy bought / sell sold
add include / remove exclude
above over / below under
alive born survive / dead died killed
same similar / different
true correct right / false wrong
public / private
always often / rarely seldom sometimes
north / south
east / west
man men male boy / woman women female girl
inside indoor / outside outdoor
hot warm / cold cool
safe / dangerous risky
guilty convicted / innocent acquitted`;

const NUMBER_WORDS =
  'zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty';
const TENS = 'thirty forty fifty sixty seventy eighty ninety';
const NEGATING_PREFIXES = ['un', 'in', 'im', 'ir', 'dis', 'non'];
const MIN_ROOT_CHARS = 4;

interface Lexicon {
  negators: ReadonlySet<string>;
  numbers: ReadonlyMap<string, string>;
  /** The rest are keyed by stem. */
  framing: ReadonlySet<string>;
  qualifiers: ReadonlySet<string>;
  opposites: ReadonlyMap<string, readonly string[]>;
}

function stemsOf(list: string): string[] {
  return list.trim().split(/\s+/).map(stem);
}

function build(): Lexicon {
  const opposites = new Map<string, string[]>();
  for (const line of OPPOSITES.split('\n')) {
    const sides = line.split('/').map(stemsOf);
    for (const [index, side] of sides.entries()) {
      for (const key of side)
        opposites.set(key, [...(opposites.get(key) ?? []), ...(sides[1 - index] ?? [])]);
    }
  }
  return {
    negators: new Set(NEGATORS.split(' ')),
    numbers: new Map([
      ...NUMBER_WORDS.split(' ').map((word, value) => [word, String(value)] as const),
      ...TENS.split(' ').map((word, index) => [word, String(30 + 10 * index)] as const),
    ]),
    framing: new Set(stemsOf(FRAMING)),
    qualifiers: new Set(stemsOf(QUALIFIERS)),
    opposites,
  };
}

let built: Lexicon | undefined;

/** English word lists, built on first use so that importing the filter stays quick. */
export function lexicon(): Lexicon {
  built ??= build();
  return built;
}

/** The stems that would say the opposite of this one: listed, or made by a prefix such as "un". */
export function oppositesOf(key: string): string[] {
  const byPrefix = NEGATING_PREFIXES.flatMap((prefix) => {
    if (key.length < MIN_ROOT_CHARS) return [];
    return key.startsWith(prefix) && key.length >= prefix.length + MIN_ROOT_CHARS
      ? key.slice(prefix.length)
      : prefix + key;
  });
  return [...(lexicon().opposites.get(key) ?? []), ...byPrefix];
}
