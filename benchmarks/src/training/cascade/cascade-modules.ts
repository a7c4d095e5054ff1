// The package's own insides, so that the model is trained and tuned on exactly what it will be shown.
export { SHIPPED_MODEL } from '../../../../packages/onnx/dist/cascade/cascade-classifier.js';
export { chooseWindows, tidyWindows } from '../../../../packages/onnx/dist/cascade/choose-windows.js';
export { evidenceOf, type Thresholds } from '../../../../packages/onnx/dist/cascade/evidence.js';
export { type Passage, passageOf } from '../../../../packages/onnx/dist/cascade/passages.js';
export { passagesToRead, readPassages } from '../../../../packages/onnx/dist/cascade/read-passages.js';
export { fieldPassages, withOwnName } from '../../../../packages/onnx/dist/cascade/tool-passages.js';
export { OnnxModel } from '../../../../packages/onnx/dist/engine/onnx-model.js';
