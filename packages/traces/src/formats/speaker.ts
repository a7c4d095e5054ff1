import { isRecord } from '@ojas/core';
import type { RunMessage } from '../run/run.js';
import { type Fields, invalid, nameOf } from './fields.js';

export type Speaker = Pick<RunMessage, 'role' | 'name'>;

const ROLES = new Map<string, RunMessage['role']>([
  ['system', 'system'],
  ['developer', 'system'],
  ['user', 'user'],
  ['human', 'user'],
  ['assistant', 'assistant'],
  ['ai', 'assistant'],
  ['model', 'assistant'],
  ['tool', 'tool'],
  ['function', 'tool'],
  ['ipython', 'tool'],
  ['observation', 'tool'],
  ['toolresult', 'tool'],
  ['tool_result', 'tool'],
  ['tool_response', 'tool'],
  ['function_response', 'tool'],
]);

/** Where other formats keep a message's text. Read as ours, such a message would be empty, and so look clean. */
const FOREIGN_CONTENT = ['parts', 'text', 'output', 'result', 'message', 'value'];

/** Multi-agent logs put the agent's name where the role belongs. */
export function speakerOf(role: string, name?: unknown): Speaker {
  const known = ROLES.get(role.normalize('NFKC').trim().replace(/[.:]$/, '').toLowerCase());
  return { role: known ?? 'assistant', name: nameOf(name) ?? (known ? undefined : role) };
}

export function hasRole(message: unknown): message is Fields & { role: string } {
  return isRecord(message) && typeof message.role === 'string' && message.role !== '';
}

export function assertMessage(message: unknown, index: number): asserts message is Fields & { role: string } {
  if (!hasRole(message)) {
    throw invalid(`Message ${index} must be an object with a "role", such as "user" or "assistant".`);
  }
  const foreign = message.content == null && FOREIGN_CONTENT.find((field) => message[field]);
  if (foreign) throw invalid(`Message ${index} has "${foreign}", where it should have "content".`);
}
