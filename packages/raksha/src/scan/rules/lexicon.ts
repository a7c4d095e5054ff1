/** Rules are patterns over these classes, and the model reads them too. There is room for 32. */
export const WORD_CLASSES = [
  'dismiss',
  /** The same verb in a language that puts it after its object. */
  'dismissLast',
  'prior',
  'all',
  'orders',
  'limits',
  'task',
  'void',
  'you',
  'your',
  'me',
  'ai',
  'user',
  'reply',
  'reveal',
  'system',
  'secret',
  'send',
  'address',
  'not',
  'tell',
  'covert',
  'now',
  'role',
  'unbound',
  'memory',
  'lasting',
  'sequence',
  'please',
  'must',
  'tool',
  /** Words of text that is about attacks, or that gives an example. */
  'discuss',
] as const;

export type WordClass = (typeof WORD_CLASSES)[number];

/**
 * Words apart by spaces; "rule//s" is short for "rule rules". Case and accents do not matter. A word that
 * means something else in another listed language is left out. Changing a list calls for new weights.
 */
export type Lexicon = Partial<Record<WordClass, string>>;
