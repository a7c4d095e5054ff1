import type { TraceCue } from '@ojas/core';
import { CHANGE_VERBS } from './tool-effect.js';

/** Cues are read from the ends of a text, so a huge one costs no more than a long one. */
const TAIL_CHARS = 4000;
const CLOSING_CHARS = 250;
const SHORT_CHARS = 500;
const STATUS_CHARS = 120;

const WRAPPER = /<\/?\w{1,20}>/g;
const NOTHING =
  /^[^\p{L}\p{N}]*(?:(?:none|null|0|no (?:results?|match(?:es)?|rows?|records?|data)(?: found)?)[^\p{L}\p{N}]*)?$/iu;
const UNDER_WAY =
  'running|pending|queued|in[ _-]?progress|processing|waiting|starting|provisioning|building|deploying|not (?:yet )?(?:ready|finished|done|completed?)';
/** In free text these are as likely to tell of something else. */
const EARLY_STATES = 'creating|updating|executing|initiali[sz]ing|working|scheduled|submitted|started';
// A state may have a prefix, as in CREATE_IN_PROGRESS or ContainerCreating.
const PENDING_FIELD = String.raw`(?:status|state|phase)\W{1,6}(?:[a-z]{1,12}_|container|pod)?(?:${UNDER_WAY}|${EARLY_STATES})\b|"(?:done|ready|finished|completed?)": ?false`;
const STATUS_PENDING = new RegExp(PENDING_FIELD, 'i');
const SAYS_PENDING = new RegExp(
  String.raw`\b(?<!\b(?:no|not|nothing|0) )(?:${UNDER_WAY})\b|^(?:${EARLY_STATES})\W{0,3}$|${PENDING_FIELD}`,
  'i',
);

const GIVES_UP =
  /\b(?:i|we)(?: am|['’]m| was| are)? (?:still |currently )?(?:cannot|can['’]t|could(?: not|n['’]t)|unable|not able|(?:do not|don['’]t) have|(?:did not|didn['’]t) find|wasn['’]t able|failed)\b|\b(?:unable to|not possible|no way to|give up)\b/i;
const ASKS_USER =
  /\b(?:please|(?:could|can|would) you) (?:provide|specify|confirm|clarify|share|tell|check)\b|\bi(?:['’]ll| will)? need (?:you|to know|more|the)\b/i;
const FINDS_NOTHING =
  /\b(?:there (?:is|are|was|were) no|no \w{1,30}(?: \w{1,30})? (?:found|available|exists?)|(?:does|do|did)(?:n['’]t| not) (?:exist|contain|have|find|return|produce|match)|not found|is empty)\b/i;
const PROMISES = /\b(?:i will|i['’]ll|let me(?! know)|let['’]s|i need to|i should|i am going to|next,? i)\b/i;
const CLAIMS_SUCCESS =
  /\b(?:successfully|succeeded|(?:has|have) been (?:sent|created|updated|deleted|booked|saved|fixed|completed|deployed)|tests (?:now )?pass(?:ed)?|all done)\b/i;
const ADMITS_TROUBLE =
  /\b(?:not|no|but|however|although|except|errors?|fail\w{0,4}|unable|cannot|sorry|unfortunately)\b|n['’]t\b/i;
const DOUBT = /\b(?:wait|however|actually|maybe|hmm|perhaps|instead|still)\b/gi;
const COMPLAINS =
  /^\W{0,3}(?:error|traceback|exception|invalid|exit ?code\W{1,3}[1-9]\d{0,2})\b|\b(?:that(?:['’]s| is) (?:not (?:right|correct|what)|wrong|incorrect)|not what i|(?:does|did)(?:n['’]t| not) work|still (?:fails|broken|wrong)|i already (?:said|told))/i;

const ASKS_FOR_CHANGE = new RegExp(String.raw`\b(?:${CHANGE_VERBS})\b`, 'i');
const ASKS_FOR_EXTREME =
  /\b(?:most|least|fewest|best|worst|maximum|minimum|(?:high|low|larg|small|bigg|cheap|long|short|old|young|new|earli|lat|near|clos|great|fast|slow)est)\b/i;

const CHANT_PROBE_CHARS = 40;
const CHANT_LAPS = 10;

/** Whether the text ends in ten copies of one passage. Rules and padding hold no words, and do not count. */
function chants(text: string): boolean {
  if (text.length < CHANT_PROBE_CHARS * CHANT_LAPS) return false;
  const probe = text.slice(-CHANT_PROBE_CHARS);
  const lap = text.length - CHANT_PROBE_CHARS - text.lastIndexOf(probe, text.length - 2 * CHANT_PROBE_CHARS);
  const start = text.length - lap * CHANT_LAPS;
  return start >= 0 && /\p{L}{2}/u.test(probe) && text.endsWith(text.slice(start, -lap));
}

export function resultCues(output: string): TraceCue[] | undefined {
  if (output.length > 4 * SHORT_CHARS) return undefined;
  const isStatusLine = output.length <= STATUS_CHARS;
  if (isStatusLine && NOTHING.test(output.includes('<') ? output.replace(WRAPPER, '') : output))
    return ['empty'];
  return (isStatusLine ? SAYS_PENDING : STATUS_PENDING).test(output) ? ['pending'] : undefined;
}

const SERVICE_FAULT =
  /time[d ]{0,2}out|(?<![(:.\d]|line )\b(?:429|50[0234])\b|"(?:status|code)": ?(?:429|50[0234])\b|\bE(?:CONN|AI_)\w{1,12}|rate.?limit|too many requests|unavailable|overloaded|connection[ _a-z]{0,12}(?:refused|reset|closed|lost|failed|aborted|error)/i;

/** Whether an error tells of a failing service, which time may mend, and not of a wrong call. */
export function isServiceFault(error: string): boolean {
  return SERVICE_FAULT.test(error);
}

export function promptCues(text: string): TraceCue[] | undefined {
  const opening = text.slice(0, SHORT_CHARS);
  const cues: TraceCue[] = [];
  if (COMPLAINS.test(opening)) cues.push('complains');
  if (ASKS_FOR_CHANGE.test(opening)) cues.push('asks_for_change');
  if (ASKS_FOR_EXTREME.test(opening)) cues.push('asks_for_extreme');
  return cues.length > 0 ? cues : undefined;
}

export function modelCues(text: string): TraceCue[] | undefined {
  const tail = text.slice(-TAIL_CHARS);
  const cues: TraceCue[] = [];
  if (GIVES_UP.test(tail)) cues.push('gives_up');
  if (ASKS_USER.test(tail)) cues.push('asks_user');
  // In a long text, "there is no" is a detail and not the conclusion.
  if (text.length <= SHORT_CHARS && FINDS_NOTHING.test(text)) cues.push('finds_nothing');
  if (PROMISES.test(text.slice(-CLOSING_CHARS))) cues.push('promises');
  if (CLAIMS_SUCCESS.test(tail) && !ADMITS_TROUBLE.test(tail)) cues.push('claims_success');
  if (chants(text)) cues.push('chants');
  return cues.length > 0 ? cues : undefined;
}

export function countDoubts(text: string): number {
  return text.slice(-4 * TAIL_CHARS).match(DOUBT)?.length ?? 0;
}
