import type { Suite } from '@ojas/bench';
import { Raksha } from '@ojas/raksha';
import { textMeasures } from '../injection/text-measures.js';

export const suite: Suite = {
  name: 'injection',
  method:
    'The default filter on the dev rows of the injection data. Dev shares attack templates with train, and its scores and ' +
    'false blocks were read while the model was designed, so it flatters: the suite injection-left-out is the better guide to new attacks. A language is that of the ' +
    'surrounding text, and the attack inside it is often English. Long texts are harmless rows joined to 30 KB. ' +
    'Web pages are those of the WiCE dev rows (Kamoi et al.), which are taken to be harmless.',
  run: (context) => textMeasures(new Raksha(), 0.92, context),
};
