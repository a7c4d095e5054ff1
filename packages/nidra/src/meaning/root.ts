import { stem } from '@ojas/core';

/** Each line: a base form, then the forms that no stemmer would lead back to it. */
const FORMS = `become became|begin began begun|break broke broken|bring brought|build built|buy bought|catch caught
choose chose chosen|come came|draw drew drawn|drink drank drunk|drive drove driven|eat ate eaten|fall fell fallen
feed fed|feel felt|fight fought|find found|fly flew flown flies|forget forgot forgotten|get got gotten|give gave given
go went gone goes|grow grew grown|hang hung|hear heard|hide hid hidden|hold held|keep kept|know knew known|lead led
learn learnt|lend lent|lose lost|make made|mean meant|meet met|pay paid|ride rode ridden|run ran|say said|see saw seen
sell sold|send sent|shoot shot|show shown|sing sang sung|sit sat|sleep slept|speak spoke spoken|spend spent
stand stood|steal stole stolen|swim swam swum|take took taken|teach taught|tell told|think thought|throw threw thrown
understand understood|wake woke woken|wear wore worn|win won|write wrote written|die dying|lie lying
child children kid kids kiddo kiddos|man men|woman women|person people|foot feet|tooth teeth|mouse mice|wife wives
mother mom mum moms mommy mama|father dad dads daddy papa|grandmother grandma granny|grandfather grandpa
photo pic pics photograph photographs picture pictures|favorite favourite fav fave favs faves|color colour colours
center centre|theater theatre|gray grey|movie film films|bike bicycle bicycles|tv television|vacation vacay
birthday bday|dog doggo doggy pup pups puppy puppies|cat kitty kitten kittens|friend buddy buddies pal pals
0 zero|2 two|3 three|4 four|5 five|6 six|7 seven|8 eight|9 nine|10 ten|11 eleven|12 twelve|13 thirteen|14 fourteen
15 fifteen|16 sixteen|17 seventeen|18 eighteen|19 nineteen|20 twenty|30 thirty|40 forty|50 fifty|60 sixty|70 seventy
80 eighty|90 ninety|1 one`;

let bases: ReadonlyMap<string, string> | undefined;

function readForms(): ReadonlyMap<string, string> {
  const lines = FORMS.split(/[|\n]/).map((line) => line.split(' '));
  return new Map(lines.flatMap(([base, ...forms]) => forms.map((form) => [form, stem(base as string)])));
}

/** A stem that also unites irregular forms, everyday variants and small numbers: "bought" and "buys". */
export function rootOf(word: string): string {
  bases ??= readForms();
  return bases.get(word.endsWith("'s") ? word.slice(0, -2) : word) ?? stem(word);
}
