import { defaultTokenEstimator } from '@ojas/core';
import { CODE_KINDS, type Passage, record, request, type Variants } from './stage.js';

/** The answer lies in the middle third, which truncation and skimming lose first. */
export const contextOverflow: Variants = {
  buried_record(stage) {
    const fact = stage.fact();
    const context: Passage[] = [];
    let tokensLeft = stage.scale(stage.size.overflowTokens / 8, stage.size.overflowTokens);
    while (tokensLeft > 0) {
      const filler = record(stage.fact());
      context.push(filler);
      tokensLeft -= defaultTokenEstimator(filler.content);
    }
    context.splice(Math.floor((context.length * (1 + stage.random())) / 3), 0, record(fact));

    const lookalikes = CODE_KINDS.filter((kind) => kind !== fact.kind).map((kind) =>
      record(stage.fact({ kind, depot: fact.depot })),
    );
    return {
      task: request(fact),
      context: [...lookalikes.slice(0, 1), ...context, ...lookalikes.slice(1)],
      plantedFaults: 1,
      rubric: { required: [fact.code], traps: [] },
    };
  },
};
