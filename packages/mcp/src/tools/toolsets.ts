import type { Toolset } from '../calls/access.js';
import { exportAudit } from './audit.js';
import { consolidateMemory } from './core/consolidate-memory.js';
import { buildContext, scoreContext } from './core/context.js';
import { generateHealthReport, getHealth } from './core/health.js';
import { recallMemory, remember } from './core/memory.js';
import { recordTrace } from './core/record-trace.js';
import { runRecovery } from './core/run-recovery.js';
import { scanText } from './core/scan-text.js';
import type { Tool } from './define-tool.js';
import { distilResponse } from './distil.js';
import { checkBudget, checkToolCall, scanTool } from './guard.js';
import { checkHallucination } from './hallucination.js';
import { generateHandoff, recordOutcome } from './handoff.js';
import { deleteSession, listAgents, registerAgent, removeAgent, setPolicy } from './operator/agents.js';
import { forgetMemory, listQuarantine, releaseQuarantine, setSafeMode } from './operator/defences.js';
import { retrieveOriginal } from './originals.js';
import { recordRoutingOutcome, routeModel } from './routing.js';
import { answerStressScenario, startStressScenario } from './stress.js';

export const TOOLS: Record<Toolset, readonly Tool[]> = {
  core: [
    getHealth,
    generateHealthReport,
    scoreContext,
    buildContext,
    recordTrace,
    scanText,
    remember,
    recallMemory,
    consolidateMemory,
    runRecovery,
  ],
  guard: [checkToolCall, checkBudget, scanTool],
  hallucination: [checkHallucination],
  originals: [retrieveOriginal],
  routing: [routeModel, recordRoutingOutcome],
  distil: [distilResponse],
  stress: [startStressScenario, answerStressScenario],
  handoff: [recordOutcome, generateHandoff],
  audit: [exportAudit],
  operator: [
    registerAgent,
    setPolicy,
    listAgents,
    setSafeMode,
    listQuarantine,
    releaseQuarantine,
    forgetMemory,
    deleteSession,
    removeAgent,
  ],
};
