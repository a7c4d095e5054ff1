// Written by benchmarks/src/training/health-model.ts. Do not edit.
import type { CalibrationModel } from './calibration-model.js';

export const BUILT_IN_MODEL: CalibrationModel = {
  "v": 1,
  "basis": "the built-in model, fitted on 2204 recorded runs of public benchmarks; it ranks runs, and is a probability on your work only after \"ojas calibrate\"",
  "runs": 2204,
  "weights": {
    "failedSteps": 1.4131,
    "recentFailures": 1.0245,
    "fruitlessStreak": 0.4546,
    "repeats": 1.145,
    "complaints": 0.8793,
    "foundNothing": 0.8364,
    "emptyResult": 1.0256,
    "gaveUp": 1.0181,
    "handedBack": 0.9445,
    "unkeptPromise": 1.1379,
    "noAction": 1.1208,
    "onlyLooked": 1.1579,
    "untouchedRequest": 0.4783,
    "questions": 0.7629,
    "secondThoughts": 0.8265,
    "ungroundedText": 0.198,
    "ungroundedArguments": 0.8399,
    "longRequest": 0.6106,
    "comparison": 0.5363,
    "followUps": 0.1681,
    "manyChanges": 0.3808,
    "longCalls": 0.2108,
    "deliberation": 0.1498
  },
  "curve": [
    {
      "risk": 0.4236,
      "chance": 0.7119
    },
    {
      "risk": 1.0376,
      "chance": 0.6591
    },
    {
      "risk": 1.66,
      "chance": 0.646
    },
    {
      "risk": 2.0583,
      "chance": 0.5159
    },
    {
      "risk": 2.3203,
      "chance": 0.4392
    },
    {
      "risk": 2.5295,
      "chance": 0.2418
    },
    {
      "risk": 2.8837,
      "chance": 0.1692
    },
    {
      "risk": 4.1809,
      "chance": 0.1336
    }
  ]
};
