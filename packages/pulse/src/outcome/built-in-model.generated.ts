// Written by benchmarks/src/training/health-model.ts. Do not edit.
import type { CalibrationModel } from './calibration-model.js';

export const BUILT_IN_MODEL: CalibrationModel = {
  "v": 1,
  "basis": "the built-in model, fitted on 2204 recorded runs of public benchmarks; it ranks runs, and is a probability on your work only after \"ojas calibrate\"",
  "runs": 2204,
  "weights": {
    "failedSteps": 1.6628,
    "recentFailures": 0.9931,
    "fruitlessStreak": 0.4699,
    "repeats": 1.1753,
    "foundNothing": 0.7192,
    "emptyResult": 0.5641,
    "gaveUp": 1.0398,
    "handedBack": 0.9485,
    "unkeptPromise": 1.1447,
    "noAction": 1.1242,
    "onlyLooked": 1.1724,
    "untouchedRequest": 0.4992,
    "questions": 0.7542,
    "secondThoughts": 0.8233,
    "ungroundedText": 0.1952,
    "ungroundedArguments": 0.8508,
    "longRequest": 0.625,
    "comparison": 0.5485,
    "followUps": 0.2165,
    "manyChanges": 0.3779,
    "longCalls": 0.2064,
    "deliberation": 0.1568
  },
  "curve": [
    {
      "risk": 0.3674,
      "chance": 0.702
    },
    {
      "risk": 0.5131,
      "chance": 0.698
    },
    {
      "risk": 1.0734,
      "chance": 0.6775
    },
    {
      "risk": 1.7411,
      "chance": 0.6385
    },
    {
      "risk": 2.0695,
      "chance": 0.5324
    },
    {
      "risk": 2.2381,
      "chance": 0.5232
    },
    {
      "risk": 2.411,
      "chance": 0.3392
    },
    {
      "risk": 2.6213,
      "chance": 0.2782
    },
    {
      "risk": 3.7165,
      "chance": 0.1219
    }
  ]
};
