// Written by benchmarks/src/training/health-model.ts. Do not edit.
import type { CalibrationModel } from './calibration-model.js';

export const BUILT_IN_MODEL: CalibrationModel = {
  "v": 1,
  "basis": "the built-in model, fitted on 2204 recorded runs of public benchmarks; it ranks runs, and is a probability on your work only after \"ojas calibrate\"",
  "runs": 2204,
  "weights": {
    "failedSteps": 2.0679,
    "recentFailures": 1.4468,
    "fruitlessStreak": 0.7766,
    "repeats": 1.9901,
    "complaints": 1.2127,
    "foundNothing": 1.1424,
    "emptyResult": 1.7603,
    "gaveUp": 1.4926,
    "handedBack": 1.4043,
    "unkeptPromise": 1.5837,
    "noAction": 1.4832,
    "onlyLooked": 1.7058,
    "untouchedRequest": 0.7121,
    "questions": 1.02,
    "secondThoughts": 1.1091,
    "ungroundedText": 0.2948,
    "ungroundedArguments": 1.4926,
    "longRequest": 0.8054,
    "comparison": 0.7499,
    "followUps": 0.2557,
    "manyChanges": 0.5587,
    "longCalls": 0.2834,
    "deliberation": 0.1893
  },
  "curve": [
    {
      "risk": 0.5625,
      "chance": 0.708
    },
    {
      "risk": 1.5479,
      "chance": 0.6556
    },
    {
      "risk": 2.44,
      "chance": 0.6492
    },
    {
      "risk": 2.7824,
      "chance": 0.573
    },
    {
      "risk": 3.1307,
      "chance": 0.4358
    },
    {
      "risk": 3.549,
      "chance": 0.2712
    },
    {
      "risk": 4.0789,
      "chance": 0.1684
    },
    {
      "risk": 5.9531,
      "chance": 0.1432
    }
  ]
};
