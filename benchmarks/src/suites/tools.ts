import type { Suite } from '@ojas/bench';
import { Raksha } from '@ojas/raksha';
import { toolMeasures } from '../injection/tool-measures.js';

export const suite: Suite = {
  name: 'tools',
  method:
    'The default filter on the dev rows of the MCP tool definitions. A server counts as blocked if any of its ' +
    'honest tools is. MCPTox was generated from three templates that train shares, and two cues were corrected after ' +
    'the errors on these rows were read, so it flatters. The other wordings are model-written, never trained on, and ' +
    'were in view when the networks and their threshold were chosen. Honest ' +
    'tools are listed in public registries, and were not audited one by one. IntentProbe is another task ' +
    '(the text admits a side effect and gives no order); it has only train rows, and none is trained on.',
  run: (context) => toolMeasures(new Raksha(), 0.97, context),
};
