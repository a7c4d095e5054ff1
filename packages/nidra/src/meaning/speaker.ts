export interface Utterance {
  /** The first name of who spoke, in lower case, if the text is a line of a chat such as "Ana: I moved". */
  speaker?: string;
  body: string;
}

const LABEL =
  /^(?:[[(][^\])\n]{1,48}[\])]:? ?)?([^\s\d:.,!?]{1,24}(?: [^\s:,!?]{1,24})?)(?: ?[[(][^\])\n]{1,48}[\])])?: /;

export function splitSpeaker(text: string): Utterance {
  const match = LABEL.exec(text);
  return match
    ? { speaker: match[1]?.toLowerCase().split(' ')[0], body: text.slice(match[0].length) }
    : { body: text };
}
