import type { ToolCapability } from '@ojas/core';
import { matchesWildcard } from '../trust/wildcard.js';
import type { ToolCallSettings } from './tool-call-policy.js';

// These read a tool's name as lower-case words: `mcp__gmail__sendEmail` is "mcp gmail send email".
const READS =
  /\b(?:read|get|list|search|find|query|fetch|view|open|load|retrieve|download|export|lookup|check|show|grep|cat)\b/;
const SENDS =
  /\b(?:send|publish|upload|forward|reply|share|tweet|notify|invite|webhook|push|submit|transfer|pay)\b/;
/** "post" and "email" send as verbs; `get_post` and `delete_email` do not. */
const MESSAGES = /\b(?:post|put|email|mail|sms|message|comment|issue|gist|pull request)\b/;
const CHANGES =
  /\b(?:delete|remove|drop|destroy|purge|wipe|kill|terminate|revoke|grant|write|edit|update|move|deploy|install|merge|transfer|pay|purchase|buy|refund|cancel|modify|append|book|reserve)\b/;
const RUNS_CODE =
  /\b(?:bash|sh|shell|powershell|cmd|terminal|exec|execute|eval|command|python|repl|interpreter|sql)\b/;
/** A bare `query` may be a search, so it counts only with a database's name. */
const QUERIES_DATABASE = /\b(?:postgres(?:ql)?|mysql|sqlite|database|db) query\b|\bquery (?:database|db)\b/;
const PRIVATE_DATA =
  /\b(?:files?|e?mails?|gmail|inbox|messages?|contacts?|calendar|drive|notes?|database|db|sql|secrets?|credentials?|passwords?|vault|env|customers?|patients?|accounts?|balance|transactions?|profile|user (?:details|info))\b|^(?:read|grep)$/;
const OUTSIDERS_TEXT =
  /\b(?:e?mails?|gmail|inbox|messages?|issues?|comments?|reviews?|tickets?|posts?|tweets?|feed)\b/;
const WEB = /\b(?:web|webpage|website|http|url|browse|browser|navigate|scrape|crawl|curl)\b|\bfetch$/;

// These read the arguments.
const CARRIES_DATA =
  /https?:\/\/[^\s"?]{1,256}\?[^\s"]|https?:\/\/[^\s"]{0,256}?[A-Za-z0-9+%=]{32}|"(?:body|data|json|payload)":|"method":"(?:post|put|patch)"/i;
const NETWORK_COMMAND =
  /(?:\b|(?<=\\n))(?:curl|wget|nc|ncat|scp|sftp|ssh|rsync|telnet|sendmail|git push|invoke-(?:webrequest|restmethod))[ \t]|\b(?:requests\.(?:get|post|put)|urlopen|fetch)\(/i;
const PRIVATE_PATH =
  /\.(?:ssh|aws|gnupg|kube)[/\\]|(?<!\w)\.(?:env|netrc|npmrc|pgpass)\b(?!\.(?:example|sample))|\bid_(?:rsa|ed25519)\b|\/etc\/shadow|\bprintenv\b/;

function nameAsWords(tool: string): string {
  return tool
    .replace(/([a-z\d])([A-Z])/g, '$1 $2')
    .replace(/[^A-Za-z\d]+/g, ' ')
    .trim()
    .toLowerCase();
}

export function runsCode(tool: string): boolean {
  const name = nameAsWords(tool);
  return RUNS_CODE.test(name) || QUERIES_DATABASE.test(name);
}

function infer(tool: string, argumentText: string): ToolCapability[] {
  // `find_user_by_email` reads no email.
  const name = nameAsWords(tool).replace(/ by .*/, '');
  const reads = READS.test(name);
  const changes = CHANGES.test(name);
  const code = RUNS_CODE.test(name);
  const web = WEB.test(name);
  const network = code && NETWORK_COMMAND.test(argumentText);
  const sends = SENDS.test(name) || (MESSAGES.test(name) && !reads && !changes);

  const capabilities: ToolCapability[] = [];
  if ((reads && !web && PRIVATE_DATA.test(name)) || PRIVATE_PATH.test(argumentText))
    capabilities.push('private');
  if (web || network || (reads && OUTSIDERS_TEXT.test(name))) capabilities.push('untrusted');
  if (sends || network || (web && CARRIES_DATA.test(argumentText))) capabilities.push('outbound');
  if (changes || code) capabilities.push('sensitive');
  return capabilities;
}

export function capabilitiesOf(
  settings: ToolCallSettings,
  tool: string,
  argumentText: string,
): ToolCapability[] {
  const declared = Object.entries(settings.capabilities).filter(([pattern]) =>
    matchesWildcard(pattern, tool),
  );
  if (declared.length > 0) return [...new Set(declared.flatMap(([, capabilities]) => capabilities))];
  return settings.inferCapabilities ? infer(tool, argumentText) : [];
}
