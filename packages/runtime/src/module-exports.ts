// The parts of the modules that work beside a runtime and not inside it, for hosts that install only this package.
export {
  ConfidenceRoutingTable,
  estimateReasoningEffort,
  ModelRouter,
  type ModelRouterPolicy,
  ResponseDistiller,
} from '@ojas/agni';
export { presentScenario, STRESS_TYPES, type StressScenario } from '@ojas/vyayam';
