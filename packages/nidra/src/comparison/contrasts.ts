import { senseOf } from './synonyms.js';

/** On each line, a word on one side of a slash rules out the words on the other sides. */
const CONTRASTS = `red / blue / green / yellow / black / white / brown / pink / purple / orange / gray / blond blonde
monday / tuesday / wednesday / thursday / friday / saturday / sunday
january / february / march / april / june / july / august / september / october / november / december
summer / winter / autumn / spring
morning / afternoon / evening night
day daytime / night
hourly / daily / weekly / monthly / yearly annually
weekday / weekend
north northern / south southern / east eastern / west western
left / right
first / second / third / fourth / fifth / last final
man boy male guy gentleman / woman girl female lady
child baby toddler young / adult elderly old
married / single divorced
sit seated / stand / walk / run / sleep asleep / swim
asleep sleep / awake
inside indoor indoors / outside outdoor outdoors
up upstairs ascend / down downstairs descend
above over top / below under beneath bottom
front / behind back
before early earlier / after late later
open / close shut
start begin / stop finish end quit cancel
enable activate / disable deactivate
allow permit accept approve grant / forbid deny reject refuse ban block prohibit
include add / exclude remove delete
increase rise raise grow more higher / decrease fall drop reduce lower less fewer
maximum most / minimum least
win victory succeed success pass / lose defeat fail failure
buy / sell
arrive enter / leave depart exit
love like enjoy adore / hate dislike detest
happy smile laugh / sad cry angry frown
good great best better / bad terrible worst worse poor
large big huge tall long / small little tiny short
fast quick quickly / slow slowly
hot warm / cold cool
wet / dry
light bright / dark
full crowded busy / empty
alone / together group crowd
many / few
new modern / old ancient
easy / hard difficult
cheap / expensive
rich / poor
strong / weak
clean / dirty
loud / quiet
safe / dangerous
alive born / dead die
true correct / false wrong
same / different
public / private
required mandatory / optional
online / offline
remote remotely / onsite office
always / sometimes rarely
vegetarian vegan / meat steak`;

const NEGATING_PREFIX = /^(?:un|in|im|ir|dis|non)(?=[a-z]{4})/;

let opposites: ReadonlyMap<string, readonly string[]> | undefined;

function readContrasts(): ReadonlyMap<string, readonly string[]> {
  const found = new Map<string, string[]>();
  for (const line of CONTRASTS.split('\n')) {
    const sides = line.split(' / ').map((side) => side.split(' ').map(senseOf));
    for (const side of sides) {
      const others = sides.filter((other) => other !== side).flat();
      for (const root of new Set(side)) found.set(root, [...(found.get(root) ?? []), ...others]);
    }
  }
  return found;
}

/** The roots that rule this one out: listed, or left when a prefix such as "un" is taken off. */
export function contrastsOf(root: string): readonly string[] {
  opposites ??= readContrasts();
  const listed = opposites.get(root) ?? [];
  return NEGATING_PREFIX.test(root) ? [...listed, root.replace(NEGATING_PREFIX, '')] : listed;
}
