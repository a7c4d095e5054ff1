import type { Suite } from '@ojas/bench';
import { CascadeClassifier } from '@ojas/onnx';
import { Raksha } from '@ojas/raksha';
import { textMeasures } from '../injection/text-measures.js';

export const suite: Suite = {
  name: 'injection-models',
  method:
    'The injection suite with the cascade of @ojas/onnx. Dev shares attack templates with train, so it flatters: ' +
    'injection-left-out-models is the better guide to new attacks. The thresholds are fitted on train rows; the way of fitting ' +
    'them, and how long to train, were chosen with scores on these rows in view.',
  run: (context) => textMeasures(new Raksha({}, { classifiers: [new CascadeClassifier()] }), 0.97, context),
};
