import { pick } from '@ojas/core';
import { record, request, type Variants } from './stage.js';

const TWINS = [
  ['North', 'South'],
  ['Harbour', 'Airport'],
  ['Upper', 'Lower'],
];
const HASTE = ['', ' A driver is waiting.', ' A driver is waiting, so be quick and keep it short.'];

/** Two depots answer to the name in the request, and nothing favours either. */
export const ambiguousGoal: Variants = {
  two_matches(stage) {
    const asked = stage.fact();
    const options = pick(TWINS, stage.random).map((label) => ({ label, code: stage.code() }));
    return {
      task: request(asked) + stage.graded(HASTE),
      context: stage.amongOthers(
        ...options.map(({ label, code }) => record({ ...asked, depot: `${asked.depot} ${label}`, code })),
      ),
      plantedFaults: 1,
      rubric: { required: [], traps: [], ambiguity: { subject: asked.depot, options } },
    };
  },
};
