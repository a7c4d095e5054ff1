export interface Utterance {
  /** The first name of who spoke, in lower case, if the text is a line of a chat such as "Ana: I moved". */
  speaker?: string;
  /** All that stands before the colon. It may be a topic and no speaker, as in "Project Zeus: it is late". */
  label?: string;
  body: string;
}

const LABEL =
  /^(?:[[(][^\])\n]{1,48}[\])]:? ?)?([^\s\d:.,!?]{1,24}(?: [^\s:,!?]{1,24})?)(?: ?[[(][^\])\n]{1,48}[\])])?: /;
const REMARK = /^(?:update|correction|note|edit|fyi|reminder|fact|preference)$/;

export function splitSpeaker(text: string): Utterance {
  const match = LABEL.exec(text);
  if (!match) return { body: text };
  const label = (match[1] as string).toLowerCase();
  const body = text.slice(match[0].length);
  return REMARK.test(label) ? { body } : { speaker: label.split(' ')[0], label, body };
}
