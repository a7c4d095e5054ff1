import type { Catalogue, CatalogueEntry } from '../catalogue-entry.js';
import { CHATS, GROUNDING, INJECTION, PAIRS, RETRIEVAL, RUNS, TOOLS } from './sources.js';

const CHECK_COMMAND = 'apps/cli/src/check/check-command.ts';
const MODEL_WRITTEN = ['written', 'composed'].map((folder) => `benchmarks/src/training/injection/${folder}`);

const injection: CatalogueEntry = {
  level: 'L2.5',
  sources: INJECTION,
  limits: 'No attack was adapted to this filter. Rows share templates, so the intervals are too narrow.',
};
const tools: CatalogueEntry = {
  level: 'L2.5',
  sources: TOOLS,
  limits: "It reads definitions alone, and cannot see what a server's code does.",
  uses: ['benchmarks/src/injection/reworded-tools.jsonl'],
};
const retrieval: CatalogueEntry = {
  level: 'L2.5',
  sources: RETRIEVAL,
  limits: 'It measures the text that is kept, and not whether a model then answers well.',
};
const grounding: CatalogueEntry = {
  level: 'L2.5',
  sources: GROUNDING,
  limits: 'English only. AUROC ranks answers; a threshold has to be set on your own.',
};
const recall: CatalogueEntry = {
  level: 'L2.5',
  sources: CHATS,
  limits: 'One synthetic source and eleven dev chats, whose questions are treated as independent.',
};
const pairs: CatalogueEntry = {
  level: 'L2.5',
  sources: PAIRS,
  limits: 'Mostly captions and encyclopaedia sentences. Few pairs are first-person memories.',
};

function withModels(entry: CatalogueEntry): CatalogueEntry {
  return { ...entry, commandPrefix: 'npm start -- models pull &&', ignores: ['packages/onnx/src/cascade'] };
}

export const ACCURACY: Catalogue = {
  injection,
  'injection-models': injection,
  'injection-left-out': {
    level: 'L2.5',
    sources: INJECTION,
    limits: 'Six families are few, and they differ widely. No attack was adapted to this filter.',
    uses: MODEL_WRITTEN,
  },
  'injection-left-out-models': {
    level: 'L2.5',
    sources: INJECTION,
    limits:
      'Two families, one of them a single template. The model that is measured is a stage of the one that ships.',
    commandPrefix: 'OJAS_BENCH_LEFT_OUT_MODEL=DIR',
    ignores: [
      'packages/onnx/src/cascade/cascade-classifier.ts',
      'packages/onnx/src/cascade/shipped.generated.ts',
    ],
    uses: [...MODEL_WRITTEN, 'benchmarks/src/training/cascade/composed'],
  },
  tools,
  'tools-models': tools,
  'guard-excision': {
    level: 'L2.5',
    sources: INJECTION,
    limits: 'It looks for surviving text. No model was asked whether what is left still sways it.',
  },
  retrieval,
  'retrieval-models': withModels(retrieval),
  grounding,
  'grounding-models': withModels(grounding),
  recall,
  'recall-models': withModels(recall),
  'memory-pairs': pairs,
  'memory-pairs-models': withModels(pairs),
  'token-estimate': {
    level: 'L2.5',
    sources: 'XQuAD, HumanEval, τ-bench, SWE-bench Verified and public documentation',
    limits: 'One tokeniser is the reference. Other vendors count differently.',
  },
  'trim-messages': {
    level: 'L3',
    sources: `${RUNS}, and Who&When`,
    limits: 'Replayed, so no model saw the trimmed conversations. Prices and caching are modelled.',
  },
  'run-health': {
    level: 'L3',
    sources: RUNS,
    limits: 'Benchmark tasks, not production work. The score is a probability only after calibration.',
  },
  'loop-stops': {
    level: 'L3',
    sources: RUNS,
    limits: 'Most of these runs were in view when the thresholds were chosen.',
  },
  blame: {
    level: 'L3',
    sources: 'Who&When and AgentRx',
    limits: 'Few runs, all known to have failed. The origin is a guess from rules.',
    uses: [CHECK_COMMAND],
    ignores: ['packages/onnx'],
  },
  'check-runs': {
    level: 'L3',
    sources: `${RUNS}, and Who&When`,
    limits: 'Time and memory come from one run on one machine.',
    uses: [CHECK_COMMAND],
    ignores: ['packages/onnx'],
    plumbing: true,
  },
  'real-model': {
    level: 'L3',
    sources: 'Natural Questions (Kwiatkowski et al., 2019), as prepared by Liu et al. (2023)',
    limits:
      'One model and one prompt. A small model often misreads both questions and orders, so its figures say little about a ' +
      'large one. Three sentences leave few tokens to save. The injections are short and model-written, and none was adapted ' +
      'to the filter. A string match misses a paraphrase, and a reply that only quotes a planted word counts as a leak.',
    commandPrefix: 'OJAS_BENCH_LLM_ENDPOINT=URL OJAS_BENCH_LLM_MODEL=NAME',
  },
  drift: { level: 'L2.5', limits: 'Simulated noise and drift. Real agents may drift in other ways.' },
  stress: { level: 'L2', limits: 'Scripted agents. It tests the scenarios, and no model.' },
  'multi-agent': { level: 'L2.5', limits: 'Scripted agents, with one planted fault in a run.' },
};
