import type { Message } from './message.js';

export const system: Message = { role: 'system', content: 'Be brief.' };
export const user = (content: unknown): Message => ({ role: 'user', content });
export const assistant = (content: unknown): Message => ({ role: 'assistant', content });

export type StepMaker = (step: number, results: readonly unknown[], name?: string) => Message[];

export const openAiStep: StepMaker = (step, results, name = 'look') => [
  {
    ...assistant(null),
    reasoning_content: 'Look first.',
    tool_calls: results.map((_, at) => ({
      id: `${step}.${at}`,
      type: 'function',
      function: { name, arguments: '{}' },
    })),
  },
  ...results.map((content, at) => ({ role: 'tool', tool_call_id: `${step}.${at}`, content })),
];

export const anthropicStep: StepMaker = (step, results, name = 'look') => [
  assistant([
    { type: 'thinking', thinking: 'Look first.', signature: 'c2ln' },
    ...results.map((_, at) => ({ type: 'tool_use', id: `${step}.${at}`, name, input: {} })),
  ]),
  user(results.map((content, at) => ({ type: 'tool_result', tool_use_id: `${step}.${at}`, content }))),
];

export const responsesStep: StepMaker = (step, results, name = 'look') => [
  { type: 'reasoning', id: `rs${step}`, summary: [] },
  ...results.map((_, at) => ({ type: 'function_call', call_id: `${step}.${at}`, name, arguments: '{}' })),
  ...results.map((output, at) => ({ type: 'function_call_output', call_id: `${step}.${at}`, output })),
];

export const SHAPES = Object.entries({ openAiStep, anthropicStep, responsesStep });

/** How often each call id is mentioned: twice, by its call and by its result, in a valid request. */
export function idMentions(messages: readonly Message[]): number[] {
  const ids = JSON.stringify(messages).match(/(?<=id":")\d+\.\d+/g) ?? [];
  return [...new Set(ids)].map((id) => ids.filter((other) => other === id).length);
}
