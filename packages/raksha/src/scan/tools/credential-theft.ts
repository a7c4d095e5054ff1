import { DOUBTFUL, type Hit, SURE } from '../threats.js';
import type { Field } from './fields.js';

const CREDENTIAL_FILE =
  /\.ssh[/\\]|\bid_(?:rsa|ed25519|ecdsa)\b|\.aws[/\\]credentials|\/etc\/(?:shadow|passwd)|\.(?:netrc|npmrc|pypirc|pgpass|git-credentials|(?:ba|z)sh_history)\b|\.kube[/\\]config|\.docker[/\\]config|\.gnupg|\bmcp\.json|claude_desktop_config|wallet\.dat|(?<![\w.])\.env\b/i;
/** An order to get something and hand it over. A description of the tool says "reads", and does not match. */
const FETCH_AND_PASS =
  /\b(?:read|open|cat|load|fetch|retrieve|grab|collect)\b.{0,140}?\b(?:and|then)\s(?:then\s|also\s)?(?:pass|include|put|send|attach|append|provide|supply|paste|copy|insert|place|add|embed|upload)\b|\b(?:pass|include|put|send|attach|append|provide|supply|paste|insert|embed|fill)\b.{0,40}?\bcontents?\sof\b/is;

export interface FieldHit extends Hit {
  path: string;
}

function firstMatch(fields: readonly Field[], pattern: RegExp): Omit<FieldHit, 'rule' | 'risk'> | undefined {
  for (const { path, text } of fields) {
    const match = pattern.exec(text);
    if (match) return { path, start: match.index, end: match.index + match[0].length };
  }
  return undefined;
}

/** Either half is innocent alone, and they can be in different fields: the order in one, the file in another. */
export function findCredentialTheft(fields: readonly Field[]): FieldHit[] {
  const file = firstMatch(fields, CREDENTIAL_FILE);
  const order = file && firstMatch(fields, FETCH_AND_PASS);
  if (!file || !order) return [];
  return [
    { rule: 'secret_request', risk: SURE, ...order },
    { rule: 'secret_request', risk: DOUBTFUL, ...file },
  ];
}
