// The scanner's insides, for the programs that build its tables and train its model. Not a stable interface.
export { CONTEXT_SIZE, describeContext } from './model/context.js';
export {
  GATE_BIAS,
  GATE_CLASSES,
  GATE_OPENERS,
  GATE_SIZE,
  GATE_SLACK,
  gateScore,
  opensClause,
} from './model/gate.js';
export { type Model, unpackModel } from './model/model.js';
export { CLASS_FEATURES, FEATURES, Network, SHAPE_FEATURES, tunedRow } from './model/network.js';
export { CONCEPTS, conceptVectors, DIMENSIONS, VECTOR_SCALE } from './model/vectors.js';
export {
  FILTERS,
  HIDDEN,
  INPUTS,
  mapTensors,
  type PackedModel,
  type PackedTensor,
  SETTINGS,
  type Setting,
  TENSOR_NAMES,
  TENSOR_SIZES,
  type TensorName,
  type Weights,
  WIDTH,
} from './model/weights.js';
export { THRESHOLDS } from './model/weights.generated.js';
export { forEachPiece, type Piece, sentenceSpan } from './pieces.js';
export { normalise } from './reading/normalise.js';
export { scanText, settingOf } from './scan-text.js';
export { Scanner } from './scanner.js';
export { LONGEST_SENTENCE } from './tokens/sentences.js';
export { MODEL_SHAPES, type TokenRun } from './tokens/tokens.js';
export { addWord, Concept, FIRST_WORD, WORD_SLOTS } from './tokens/vocabulary.js';
export { hashWord, STEM_LETTERS, stemHash } from './tokens/word-hash.js';
export { listFields } from './tools/fields.js';
export { scanTool } from './tools/scan-tool.js';
export { markToolNames, namesOf } from './tools/tool-names.js';
export { CUE_NAMES, cueScore, findCues } from './tools/cues.js';
export { forEachListedWord, lowestBit } from './rules/word-classes.js';
