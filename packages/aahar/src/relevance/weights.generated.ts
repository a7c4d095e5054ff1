// Written by benchmarks/src/training/ranking-weights.ts, from HotpotQA (Yang et al., 2018), Natural Questions
// (Kwiatkowski et al., 2019) and XQuAD (Artetxe, Ruder and Yogatama, 2020), all CC BY-SA.
import type { RankingWeights } from './text-relevance.js';

export const RANKING_WEIGHTS: RankingWeights = {
  "direct": {
    "bias": -4.44,
    "weights": {
      "bm25": 1.33,
      "proximity": 1.29,
      "phrases": 1.08,
      "exclusiveCoverage": 4.36,
      "opening": 0.48,
      "subjectInQuery": 1.04,
      "wholeSubjectInQuery": 1.48
    }
  },
  "linked": {
    "bias": -5.09,
    "weights": {
      "bm25": 1.23,
      "proximity": 1.15,
      "phrases": 0.79,
      "exclusiveCoverage": 4.91,
      "opening": 0.87,
      "subjectInQuery": 0.97,
      "wholeSubjectInQuery": 1.95,
      "named": 2.87,
      "naming": 1.2,
      "sharedName": 0,
      "newCoverage": 0.69,
      "newNames": 0.75,
      "bridge": 3.59
    }
  }
};
