import { isRecord, parseJson } from '@ojas/core';

/** A tool says that it failed at the start or the end of its result. The middle is content. */
const EDGE_CHARS = 400;
const MAX_JSON_CHARS = 1 << 16;

const EXIT_LABEL =
  '(?:exit[ _]?(?:code|status)|return[ _]?code|(?:process|command) (?:exited|finished|failed|completed) with (?:exit )?(?:code|status))';
const EXIT_CODE = new RegExp(`^[<[(]?${EXIT_LABEL}[>:= ]{1,3}(-?\\d{1,4})\\b`, 'im');

const OPENINGS: readonly RegExp[] = [
  /^[[<(*]{0,2}(?:tool[ _](?:use_|call |execution )?)?(?:error|exception|fatal|failed|failure|panic)(?:\[\w{1,12}\])?(?:[:!\]>)*]| - |\.?$)/i,
  /^(?:error|exception) (?:[a-z]{2,20}ing|in|on|at|from|while|when|during|occurred|code|\d{3,5})\b(?<!handling|reporting|tracking|logging|monitoring)/i,
  /^(?:Uncaught )?[\w.]{1,80}(?:Error|Exception)(?: \[\w{1,60}\])?(?::|\(|$)/,
  /^(?:an? (?:\w{1,20} )?(?:error|exception) (?:has )?occurred|(?:failed|unable) to |could not |command failed|MCP error|npm (?:ERR!|error))/i,
  /^(?:permission denied|access denied|unauthori[sz]ed|forbidden|not found|rate limit (?:exceeded|reached)|connection (?:refused|reset)|internal server error)(?:[:.,!]|$| for | by )/i,
  /^(?:the )?(?:\w{1,12} )?(?:command|request|operation|execution|tool|connection) (?:[<'"`].{0,300}[>'"`] )?(?:has )?timed out/i,
  /^(?:HTTP(?:\/[\d.]{1,3}| error| status)?:? |status(?:[ _]code)?[:=] ?|request failed with status(?: code)? )[45]\d\d\b/i,
  /^[45]\d\d:? (?:bad (?:request|gateway)|unauthorized|forbidden|not found|method not allowed|conflict|too many requests|(?:internal )?server error|client error|service unavailable|gateway time)/i,
  // The Unix convention: the program's name, then what went wrong.
  /^(?![\w./-]{1,80}:\d)[\w./-]{1,80}(?: \(\w{1,10}\))?: (?:.{0,300}: )?(?:no such file or directory|permission denied|(?:command )?not found$|(?:is|not) a directory|syntax error|unexpected EOF|cannot \w{1,20} |can't \w{1,20} |(?:invalid|illegal|unrecognized|unknown) (?:option|predicate|argument)|missing (?:argument|operand|file operand))/i,
];

/** What agent frameworks append when they hand a tool's exception back to the model. */
const RETRY_REQUEST = /^\s*(?:please )?fix (?:the|your) (?:errors?|mistakes?)(?: and try again)?\.?$/i;
const TRACEBACK = /^Traceback \(most recent call last\):/m;
const RAISED = /^[\w.]{1,80}(?:Error|Exception|Interrupt|Exit)\b/;
const FAILED_STATUS = /^(?:error|failed|failure)$/i;

function isFilled(value: unknown): boolean {
  if (typeof value === 'object' && value !== null) return Object.keys(value).length > 0;
  return Boolean(value) && !(typeof value === 'string' && /^(?:none|null|ok|false|0)$/i.test(value));
}

function isHttpFailure(status: unknown): boolean {
  return typeof status === 'number' && status >= 400 && status < 600;
}

function objectFailed(result: Record<string, unknown>): boolean {
  const fields = isRecord(result.metadata) ? { ...result.metadata, ...result } : result;
  const exitCode = fields.exit_code ?? fields.exitCode ?? fields.returncode ?? fields.return_code;
  if (typeof exitCode === 'number') return exitCode !== 0;
  const flag = result.isError ?? result.is_error;
  if (typeof flag === 'boolean') return flag;
  const succeeded = result.success ?? result.ok;
  if (typeof succeeded === 'boolean') return !succeeded;
  if (isFilled(result.error) || isFilled(result.errors) || isFilled(result.error_message)) return true;
  if (isHttpFailure(result.status_code ?? result.statusCode ?? result.status)) return true;
  // A record with an id and a failed status, such as a payment or a build, was fetched successfully.
  return typeof result.status === 'string' && FAILED_STATUS.test(result.status) && !('id' in result);
}

function jsonVerdict(text: string): boolean | undefined {
  if (!text.startsWith('{')) return undefined;
  const result = text.length <= MAX_JSON_CHARS && parseJson(text);
  if (isRecord(result)) return objectFailed(result);
  // Too long, cut short, or a Python dict: judged by its first key.
  return /^\{\s{0,20}["']error["']: ?(?:["'][^"']|\{\s{0,20}["'])/.test(text);
}

/** Whether a tool's result says that the call failed, for formats that have no flag of their own. */
export function readsAsFailure(result: string): boolean {
  const text = result.trim();
  const verdict = jsonVerdict(text);
  if (verdict !== undefined) return verdict;

  const head = text.slice(0, EDGE_CHARS);
  const tail = text.slice(-EDGE_CHARS);
  const lastLine = tail.slice(tail.lastIndexOf('\n') + 1);
  const opening = head.split('\n', 3);
  const exitCode = EXIT_CODE.exec(opening.join('\n')) ?? EXIT_CODE.exec(lastLine);
  if (exitCode) return Number(exitCode[1]) !== 0;

  const firstLine = (opening[0] ?? '').trimEnd();
  if (TRACEBACK.test(firstLine) || OPENINGS.some((pattern) => pattern.test(firstLine))) return true;
  return RETRY_REQUEST.test(lastLine) || (RAISED.test(lastLine) && TRACEBACK.test(text));
}
