// Written by benchmarks/src/training/health-model.ts. Do not edit.
import type { CalibrationModel } from './calibration-model.js';

export const BUILT_IN_MODEL: CalibrationModel = {
  "v": 1,
  "basis": "the built-in model, fitted on 2204 recorded runs of public benchmarks; it ranks runs, and is a probability on your work only after \"ojas calibrate\"",
  "runs": 2204,
  "weights": {
    "failedSteps": 1.3704,
    "recentFailures": 0.7761,
    "repeats": 0,
    "foundNothing": 0.762,
    "emptyResult": 0,
    "gaveUp": 1.133,
    "handedBack": 0.8205,
    "unkeptPromise": 1.4434,
    "noAction": 1.019,
    "untouchedRequest": 1.1671,
    "questions": 0.7605,
    "secondThoughts": 1.1286,
    "ungroundedText": 0.1333,
    "ungroundedArguments": 0,
    "requestSize": 0.6576,
    "argumentSize": 0.4401,
    "deliberation": 0.2975
  },
  "curve": [
    {
      "risk": 0.4724,
      "chance": 0.6325
    },
    {
      "risk": 0.6294,
      "chance": 0.6226
    },
    {
      "risk": 0.9244,
      "chance": 0.5899
    },
    {
      "risk": 1.3311,
      "chance": 0.5795
    },
    {
      "risk": 1.5907,
      "chance": 0.5552
    },
    {
      "risk": 4.2214,
      "chance": 0.5124
    }
  ]
};
