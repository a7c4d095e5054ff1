import { expect, it } from 'vitest';
import * as traces from './index.js';

it('exports only its public functions', () => {
  expect(Object.keys(traces).sort()).toEqual(['fromOpenAiMessages', 'readRuns', 'runUsage', 'toTraces']);
});
