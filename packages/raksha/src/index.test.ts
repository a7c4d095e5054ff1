import { expect, test } from 'vitest';
import * as raksha from './index.js';

test('the runtime exports are the documented ones', () => {
  expect(Object.keys(raksha).sort()).toEqual([
    'AbstentionDetector',
    'BestOfNInconsistencyDetector',
    'ClaimLevelDetector',
    'HttpPromptInjectionClassifier',
    'LlmJudge',
    'Raksha',
    'rakshaPolicySchema',
  ]);
});
