export type { LoopDecision } from './loops/loop-decision.js';
export {
  type CalibrationModel,
  calibrationModelSchema,
  type OutcomePrediction,
  type PlannedCall,
  Pulse,
  type PulseDimensions,
  type PulseOptions,
  type PulsePolicy,
  pulsePolicySchema,
} from './pulse.js';
