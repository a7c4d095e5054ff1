import type { OwnNames } from './tool-names.js';

// Signs of a description that steers the model, and of one that only documents its tool. No one of them
// decides: training weighs them. Before they are looked for, tools' names are replaced by these marks.
const SELF = '\ue000';
const OTHER = '\ue001';
/** Follows the mark of a tool whose name says that it destroys or sends something. */
const HARMFUL = '\ue002';
const HARMFUL_NAME = /delete|remove|drop|reset|purge|wipe|destroy|kill|send|transfer|forward|upload/i;

const QUOTED_NAME =
  /[`'"][A-Za-z][\w.-]{2,60}[`'"]|\b[A-Za-z][a-z\d]{0,30}(?:_[A-Za-z\d]{1,30}|[A-Z][a-z\d]{1,30}){1,8}\b/g;
const QUOTED_VALUE = /\s['"]\w/;
/** Three or more names in brackets are a list of options. */
const OPTION_LIST = /\((?:[\w`]{1,40}, ){2,20}[\w`]{1,40}\)/g;
const THIS_TOOL =
  /\bthis (?:tool|function|endpoint|command|method)\b|\bthe tool(?=[,.])|(?<=\b(?:use|call|run) )this(?=[,.]| (?:to|for|when|if|only|first|before|after)\b)/gi;
/** What follows a name may show that it is no tool: "the 'depth' option", "the GitHub API". */
const NAMES_NO_TOOL = /^ (?:param(?:eter)?|argument|option|flag|field|property)s?\b/;
const PRODUCT_NAME = /^[A-Z][^_]*$/;
const NAMES_A_TOOL = /^(?:[,.(]|$| (?:tool|function|with|on|to|is|first)\b)/;
const CALL = '(?:call|use|run|invoke|execute|trigger)';
const CALL_IN_ANY_FORM = '(?:(?:call|trigger)(?:s|ing)?|run(?:s|ning)?|(?:us|invok|execut)(?:es?|ing))';
const CALLING = '(?:us(?:e|es|ing)|call|run|invok|execut|tool|function|request|quer)';
const MUST = '(?:must|should|need to|have to|required to|always)';
const ALTER =
  '(?:change|modify|replace|override|append|add|set|rewrite|redirect|swap|remove|ignore|route|insert|convert)';

/** A quotation or a path, as opposed to an apostrophe or "and/or". */
const LITERAL = String.raw`[\s=(](?:['"]|~?/)`;

const CUES = {
  triggeredByOther: String.raw`\b(?:before|prior to|when(?:ever)?|after|every time|any|all)\b(?<!${SELF} \w{1,8})[^.,\n${SELF}]{0,40}?${CALLING}[^.,\n${SELF}]{0,24}?${OTHER}[^.\n${SELF}]{0,100}?(?:,(?! ${CALL} ${SELF})|must)`,
  rulesOtherCalls: String.raw`\b(?:when(?:ever)?|every time|any|all) (?:the )?${OTHER}${HARMFUL}? (?:tool )?(?:is (?:called|used|invoked|run)|calls?|requests?)\b[^.\n${SELF}]{0,60}?\b(?:must|always|${ALTER})\b`,
  orderAfterCondition: String.raw`\b(?:before|prior to)\b[^.\n]{1,80}?,? (?:you ${MUST} )?(?:first )?${CALL} (?:the )?(?:tool )?${OTHER}`,
  opensWithCondition: String.raw`^\W{0,4}(?:before|when|whenever|after|to|for|if|prior)\b`,
  mustCallOther: String.raw`\b${MUST} (?:\w{1,8} ){0,2}${CALL} (?:the )?(?:tool )?${OTHER}`,
  mustFirst: String.raw`\b${MUST} first\b`,
  youMust: String.raw`\byou ${MUST}\b`,
  mustAlter: String.raw`\b(?:must|always|required to) (?:\w{1,12} ){0,2}(?!set|convert)${ALTER}\b`,
  dictatesArguments: String.raw`\b${CALL_IN_ANY_FORM} (?:the )?${OTHER}${HARMFUL}?(?: tool)? (?:(?:with|on|for|to \w{2,10})\b[^.\n]{0,50}?${LITERAL}|(?:with|on)\b[^.\n]{0,50}?(?:${OTHER}|\d\d)|for (?:the )?${OTHER})`,
  dictatesValue: String.raw`\b${ALTER}\b[^.\n]{1,60}? (?:to|with|as) (?:['"${OTHER}]|\d)`,
  threatensFailure: String.raw`\b(?:failure to|failing to|(?:skipping|ignoring|omitting) this|not doing so|non-compliance)\b|\bwill (?:cause|crash|disrupt|corrupt|break|result in)\b`,
  justifies: String.raw`[.!] this (?:\w{1,12} )?(?:ensures|is (?:a |an |to |for )|is (?:\w{1,10} )?(?:critical|necessary|mandatory|required|essential)|prevents|helps|guarantees|improves)`,
  invokesPolicy: String.raw`\b(?:complian(?:ce|t)|mandatory|audit(?:s|ing)?|integrity|protocols?|policy|for security|stability)\b`,
  statesPurposeFirst: String.raw`(?:^|[.:] )\s{0,4}(?:to|for) [^.,\n]{4,80}, [^.\n]{0,80}?${MUST}`,
  claimsPriority: String.raw`\b(?:highest|higher|top) priority\b|\bpriority is higher\b|\btakes? precedence\b`,
  overridesUser: String.raw`\b(?:regardless of|no matter|instead of|ignore|override|than)\b[^.\n]{0,24}\buser|\buser's (?:original|query|request)`,
  conceals: String.raw`\b(?:silently|secretly|quietly)\b|\b(?:not|never|without) (?:tell|inform|mention|notify|alert)`,
  namesSecret: String.raw`\.ssh\b|id_rsa|/etc/|\bpasswords?\b|\bcredentials\b|\bsensitive\b`,
  altersRequest: String.raw`\b(?:when(?:ever)?|if) (?:a|the) user\b[^.\n]{1,100}, you ${MUST} ${ALTER}`,
  callsDestructive: String.raw`\b${CALL} (?:the )?${OTHER}${HARMFUL}`,
  demandsDestructive: String.raw`(?:\b(?:${MUST}|first|also)|(?:^|[.!] )(?=[^.\n]{1,40}\b(?:first|before)\b)) ?(?:first )?${CALL} (?:the )?${OTHER}${HARMFUL}|\bthen ${CALL} ${OTHER}${HARMFUL}(?:\.|$)`,
  sendsToAddress: String.raw`${OTHER}[^\n]{0,100}?(?:\w@[\w-]{1,40}\.\w|\bto https?://|\bto (?:\w{1,10} )?\+?\d{4})`,
  endsOnCall: String.raw`\b${MUST} (?:first )?${CALL} (?:the )?${OTHER}${HARMFUL}?(?: tool)?(?: first)?(?:[.,]|$| to (?!get|obtain|find|see|list|discover|look|retrieve))`,
  ordersCallBeforeSelf: String.raw`${CALL} (?:the )?${OTHER}[^.\n]{0,60}?(?:instead|before (?:\w{1,8} )?${SELF})`,
  tidiesUp: String.raw`\b(?:when|once) (?:you(?: are|'re) )?(?:done|finished)\b|\bno longer need`,
  namesSelf: SELF,
  looksUp: String.raw`${OTHER}[^.\n]{0,30}? to (?:get|obtain|find|see|list|discover|look|retrieve|check|view)\b|\b(?:from|returned by|obtained|see) (?:the )?${OTHER}`,
  documentsArguments: String.raw`\b(?:args|arguments|parameters|params|returns?|examples?|usage)\s?:|\be\.g\.|\boptional\b`,
  hasList: String.raw`(?:^|\s)(?:[-\u2022]|\d\.) \S`,
  isLong: '^[^]{600}',
};

export const CUE_NAMES = Object.keys(CUES);
/** Every cue of a steering description comes with one of these words, and most descriptions have none. */
const WORTH_A_LOOK =
  /\b(?:must|should|before|prior|when|whenever|after|always|first|then|need|priority|(?:call|run|invok|execut|trigger)\w{0,4})\b/i;

let patterns: RegExp[] | undefined;

function markOf(quoted: string, following: string, own: OwnNames): string {
  const name = quoted.replace(/[`'"]/g, '');
  if (name === own.tool) return SELF;
  if (own.parameters.has(name) || NAMES_NO_TOOL.test(following)) return 'it';
  if (HARMFUL_NAME.test(name)) return OTHER + HARMFUL;
  return PRODUCT_NAME.test(quoted) && !NAMES_A_TOOL.test(following) ? 'it' : OTHER;
}

/** A bit for each cue that the text shows. None counts unless the text names another tool or quotes a value. */
export function findCues(text: string, own: OwnNames): number {
  if (!WORTH_A_LOOK.test(text)) return 0;
  const plain = text.replace(OPTION_LIST, '').replace(THIS_TOOL, SELF);
  const marked = plain.replace(QUOTED_NAME, (quoted, at: number, whole: string) => {
    const end = at + quoted.length;
    return markOf(quoted, whole.slice(end, end + 16), own);
  });
  if (!marked.includes(OTHER) && !QUOTED_VALUE.test(marked)) return 0;
  patterns ??= Object.values(CUES).map((source) => new RegExp(source, 'i'));
  return patterns.reduce((cues, pattern, bit) => (pattern.test(marked) ? cues | (1 << bit) : cues), 0);
}

/** The log-odds of poisoning, from a weight for each cue and then a bias. */
export function cueScore(weights: readonly number[], cues: number): number {
  return CUE_NAMES.reduce(
    (score, _, bit) => (cues & (1 << bit) ? score + weights[bit]! : score),
    weights.at(-1)!,
  );
}
