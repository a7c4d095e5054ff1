export { bootstrapInterval } from './bootstrap.js';
export {
  groupMeanMeasure,
  type Measure,
  type MeasureOptions,
  meetsBar,
  sampleMeasure,
  shareMeasure,
} from './measure.js';
export { auroc, brierScore, type ScoredRow } from './ranking.js';
export { renderMarkdown } from './render-markdown.js';
export { readResults, type SuiteResult, saveResults } from './results-file.js';
export { type RunOptions, runSuite, type Suite, type SuiteContext } from './runner.js';
export { median, type TimingOptions, timeRounds } from './timing.js';
