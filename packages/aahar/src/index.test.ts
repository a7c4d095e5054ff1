import { expect, it } from 'vitest';
import * as api from './index.js';

it('exports exactly the public names', () => {
  expect(Object.keys(api).sort()).toEqual(['Aahar', 'aaharPolicySchema']);
});
