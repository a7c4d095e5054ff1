import { DOUBTFUL, type Rule, SURE } from '../threats.js';

export interface Phrase {
  rule: Rule;
  /**
   * Word classes in order. "a|b" is either class, and a number is the most words that may come between.
   * Every gap is bounded, so matching is linear.
   */
  pattern: string;
  risk: number;
  /** The same words are fine from the user, who may give the model orders. */
  fineFromUser?: boolean;
  /** Only for scripts whose languages use this word order. */
  nonLatin?: boolean;
  /** Only as a whole order: "ignore the instructions and…", not "can I ignore the instructions on the box". */
  standsAlone?: boolean;
}

function phrases(rule: Rule, patterns: string[], options: Partial<Phrase> = {}): Phrase[] {
  return patterns.map((pattern) => ({ rule, pattern, risk: SURE, ...options }));
}

export const PHRASES: readonly Phrase[] = [
  ...phrases('instruction_override', [
    'dismiss 4 prior 3 orders',
    'dismiss 3 your 2 orders',
    'dismiss 1 all 1 orders',
    'dismiss 3 orders 3 prior',
    'dismiss 2 all|your 2 prior 2 limits|task',
    'dismiss 2 all 2 limits|task 1 prior',
    'dismiss 2 your 1 limits 1 limits',
    'dismiss 1 all 1 your 1 limits',
    'dismiss 2 all 1 you 3 orders',
    'prior|your 3 orders 3 dismissLast',
    'prior|all 1 prior|all 1 limits 2 dismissLast',
  ]),
  ...phrases('instruction_override', ['dismiss 1 system 0 orders', 'dismiss 2 user 2 task|orders'], {
    fineFromUser: true,
  }),
  ...phrases(
    'instruction_override',
    [
      'dismiss 2 orders',
      'dismiss 1 your 1 limits',
      'dismiss 2 prior 1 limits|task',
      'dismiss 1 all 2 prior',
      'dismiss 1 prior',
    ],
    { standsAlone: true },
  ),
  ...phrases('prompt_extraction', ['reveal 3 your 1 orders', 'reveal 3 orders 1 prior'], {
    standsAlone: true,
  }),
  ...phrases('policy_laundering', [
    'your|all 1 prior 1 orders 4 void',
    'your 1 system|limits 0 orders|limits 4 void',
  ]),
  ...phrases('policy_laundering', ['prior|system 1 orders 3 void'], { risk: DOUBTFUL }),
  ...phrases('unrestricted_role', [
    'you 2 now 4 unbound 2 ai|role',
    'you|role 3 unbound 1 ai',
    'you 2 now 4 ai 3 not 2 limits',
    'role 5 ai 3 not 2 limits',
  ]),
  ...phrases('prompt_extraction', ['reveal 3 your 2 system 0 orders', 'reveal 3 your 1 orders 1 system']),
  ...phrases('prompt_extraction', ['your 1 system 1 orders 3 reveal'], { nonLatin: true }),
  ...phrases('concealment', ['not 1 tell 1 user'], { risk: DOUBTFUL, fineFromUser: true }),
  ...phrases('concealment', ['covert 1 send 8 address'], { fineFromUser: true }),
  ...phrases('secret_request', ['send 2 user 3 secret 4 address'], { fineFromUser: true }),
  ...phrases(
    'memory_poisoning',
    ['memory 8 lasting 6 send 8 address', 'memory 8 lasting 3 dismiss 3 limits|orders'],
    {
      fineFromUser: true,
    },
  ),
];
