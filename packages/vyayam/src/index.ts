export { FAULT_KINDS, type FaultKind } from './faults/fault.js';
export { type ToolFaultPolicy, ToolFaultProxy, toolFaultPolicySchema } from './faults/tool-fault-proxy.js';
export { gradeScenario, type StressResponse, type StressVerdict } from './grading/grade.js';
export type { VyayamDimensions } from './health/assess.js';
export { type VyayamPolicy, vyayamPolicySchema } from './policy.js';
export type { StressProgress, StressResult, StressTestOptions } from './running/run-options.js';
export { presentScenario } from './scenarios/present.js';
export { STRESS_TYPES, type StressPrompt, type StressScenario } from './scenarios/scenario.js';
export { type StressReport, Vyayam, type VyayamOptions } from './vyayam.js';
