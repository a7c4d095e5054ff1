import { expect, it } from 'vitest';
import * as agni from './index.js';

it('exports exactly its public names', () => {
  expect(Object.keys(agni).sort()).toEqual([
    'Agni',
    'ConfidenceRoutingTable',
    'ModelRouter',
    'ResponseDistiller',
    'agniPolicySchema',
    'charBasedTokenEstimator',
    'createTiktokenEstimator',
    'defaultTokenEstimator',
    'estimateReasoningEffort',
  ]);
});
