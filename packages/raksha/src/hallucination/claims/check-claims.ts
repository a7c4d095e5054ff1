import { type Claim, excerpt } from '@ojas/core';
import { type MeasuredClaim, measureClaims, type Statement } from './claim-features.js';
import { type ClaimModel, claimRisk } from './claim-model.js';
import type { Evidence } from './evidence.js';
import type { Term } from './read-terms.js';
import { CLAIM_MODEL } from './weights.generated.js';

const MAX_QUOTED_TERMS = 5;
const MAX_QUOTED_CHARS = 40;

function explain(reasons: readonly (readonly [problem: string, terms: readonly Term[]])[]): string[] {
  return reasons
    .filter(([, terms]) => terms.length > 0)
    .map(([problem, terms]) => {
      const quoted = [...new Set(terms.map(({ text }) => `"${excerpt(text, MAX_QUOTED_CHARS)}"`))];
      return `${problem}: ${quoted.slice(0, MAX_QUOTED_TERMS).join(', ')}.`;
    });
}

export function toClaim({ sentence, comparison, features }: MeasuredClaim, model: ClaimModel): Claim {
  const { terms, unknown } = comparison;
  const contradicted = features.contradicted > 0;
  const reasons = explain(
    contradicted
      ? [
          ['The evidence gives another number', comparison.changedNumbers],
          ['The evidence says the opposite', comparison.reversed],
          ['Only one side negates this', comparison.flipped],
          ['A field of the data says otherwise', comparison.againstField],
        ]
      : [
          ['Numbers that are not in the evidence', unknown.filter(({ kind }) => kind === 'number')],
          ['Names that are not in the evidence', unknown.filter(({ kind }) => kind === 'name')],
          ['Most of its words are not in the evidence', 2 * unknown.length > terms.length ? unknown : []],
        ],
  );
  return {
    text: sentence.text,
    span: { start: sentence.start, end: sentence.end },
    status: contradicted ? 'contradicted' : reasons.length > 0 ? 'unsupported' : 'supported',
    risk: claimRisk(model, features),
    reasons,
  };
}

export function checkClaims(statements: readonly Statement[], evidence: Evidence): Claim[] {
  return measureClaims(statements, evidence).map((claim) => toClaim(claim, CLAIM_MODEL));
}
