import { rootOf } from '../meaning/root.js';

/** Words that may stand for each other without changing a fact. Related words are too loose for that. */
const SYNONYMS = `buy purchase|need require|like enjoy|start begin|finish complete|big large|small little|fast quick|help assist
allergy allergic|live reside|job occupation|car automobile|doctor physician|error fault|delete remove|allow permit
choose select pick|show display|use utilize|fix repair|answer reply respond|sick ill|smart intelligent
shop store|sofa couch|outside outdoors|inside indoors|everyone everybody|someone somebody|approximately roughly
reboot restart|hate detest|near nearby|make create|speak talk|company firm|phone telephone|road street|sea ocean`;

let firsts: ReadonlyMap<string, string> | undefined;

/** One root for all the words of a meaning. */
export function senseOf(word: string): string {
  firsts ??= new Map(
    SYNONYMS.split(/[|\n]/).flatMap((line) => {
      const roots = line.split(' ').map(rootOf);
      return roots.map((root) => [root, roots[0] as string] as const);
    }),
  );
  const root = rootOf(word);
  return firsts.get(root) ?? root;
}
