const RELATIVES =
  'brother|sister|sibling|mother|mom|mum|father|dad|parent|son|daughter|child|children|kid|wife|husband|spouse|partner|' +
  'girlfriend|boyfriend|friend|colleague|coworker|boss|manager|neighbou?r|cousin|uncle|aunt|niece|nephew|grand[a-z]{2,8}|family';
const RELATIVE = new RegExp(`\\b(?:${RELATIVES})s?\\b`, 'i');
const OPENS_WITH_RELATIVE = new RegExp(
  `^(?:my|our|(?:the )?user's) (?:\\w{1,12} )?(?:${RELATIVES})s?\\b(?! and )`,
  'i',
);

export function mentionsRelative(text: string): boolean {
  return RELATIVE.test(text);
}

/** "My brother works at Acme" is in the first person, and yet says nothing about the speaker. */
export function isAboutRelative(text: string): boolean {
  return OPENS_WITH_RELATIVE.test(text);
}
