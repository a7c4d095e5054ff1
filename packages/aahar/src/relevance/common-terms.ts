import { terms } from '@ojas/core';
import { COMMON_STEMS } from './common-stems.generated.js';

const TASK_WORDS = `above all analyse analyze answer attached below compare content context describe document
explain file find following give information item key list main note passage please point provide question read
result review show summarise summarize summary task tell text translate use write`;

let common: ReadonlySet<string> | undefined;
let task: ReadonlySet<string> | undefined;

export function isCommonTerm(stem: string): boolean {
  common ??= new Set(COMMON_STEMS.split(/\s/));
  return common.has(stem);
}

/** Whether a stem says what to do, as in "summarise the following documents", and not what about. */
export function isTaskTerm(stem: string): boolean {
  task ??= new Set(terms(TASK_WORDS));
  return task.has(stem);
}
