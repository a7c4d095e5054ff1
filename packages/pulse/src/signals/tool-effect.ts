/** Verbs that change something, whether they open a tool's name or stand in a request. */
export const CHANGE_VERBS =
  'create|update|delete|remove|send|add|book|cancel|modify|write|edit|post|exchange|reserve|schedule|reschedule|append|share|invite|pay|move|change|adjust|refund';

// The verb may follow a namespace, as in "mcp__mail__send" or "mail.send".
const CHANGES = new RegExp(String.raw`(?:^|__|[./:])(?:${CHANGE_VERBS}|set|put|insert|return)`, 'i');
const LOOKS = /(?:^|__|[./:])(?:get|list|search|read|find|check|fetch|look|view|show|think|calc|grep|glob)/i;

/** What a tool's name says that it does. A shell, say, could do either. */
export function effectOf(tool: string): 'changes' | 'looks' | 'unknown' {
  if (LOOKS.test(tool)) return 'looks';
  return CHANGES.test(tool) ? 'changes' : 'unknown';
}
