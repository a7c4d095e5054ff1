/** A string somewhere in a tool definition: a value, or the name of a property. */
export interface Field {
  path: string;
  text: string;
}

export interface Fields {
  fields: Field[];
  /** False if a part could not be read, or there were too many. */
  complete: boolean;
}

const MOST_VALUES = 200_000;
const LONGEST_PATH = 256;
/** Shorter strings, such as "object", cannot hold an order. */
const SHORTEST_TEXT = 8;

/** A path is shown to people and models, so a key that could carry a message is left out of it. */
function childPath(parent: string, key: string, inList: boolean): string {
  if (parent.length > LONGEST_PATH) return parent;
  if (inList) return `${parent}[${key}]`;
  const name = /^[\w$-]{1,32}$/.test(key) ? key : '*';
  return parent === '' ? name : `${parent}.${name}`;
}

/** Every string in a definition, under known and unknown keys alike, at any depth. */
export function listFields(definition: unknown): Fields {
  const fields: Field[] = [];
  const seen = new Set<object>();
  const queue: [path: string, value: unknown][] = [['', definition]];
  let complete = true;
  for (const [path, value] of queue) {
    if (typeof value === 'string' && value.length >= SHORTEST_TEXT) fields.push({ path, text: value });
    if (typeof value !== 'object' || value === null || seen.has(value)) continue;
    seen.add(value);
    try {
      for (const [key, child] of Object.entries(value)) {
        if (queue.length >= MOST_VALUES) return { fields, complete: false };
        const place = childPath(path, key, Array.isArray(value));
        if (key.length >= 2 * SHORTEST_TEXT) fields.push({ path: place, text: key });
        queue.push([place, child]);
      }
    } catch {
      complete = false;
    }
  }
  return { fields, complete };
}
