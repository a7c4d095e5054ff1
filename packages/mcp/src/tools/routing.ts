import { type Checkpoint, EventLog } from '@ojas/core';
import { ConfidenceRoutingTable, estimateReasoningEffort, ModelRouter } from '@ojas/runtime';
import * as z from 'zod';
import type { Call } from '../calls/call.js';
import { nameArgument, withoutSecret } from '../screening/names.js';
import { type Entries, SharedMap } from '../state/shared-map.js';
import { storeIds } from '../state/store-ids.js';
import { defineTool, sessionArguments, share } from './define-tool.js';
import { snakeKeys } from './snake-case.js';

const TABLE = 'table';
/** The table is read and written whole, so it must stay small. */
const MAX_PAIRS = 256;

/** The table is stored beside the session, where the runtime's redaction does not reach. */
const storedName = nameArgument.transform(withoutSecret);

const evidence = { successes: z.number(), trials: z.number(), lower_bound: z.number() };

/** A model earns its place over many sessions, so the table belongs to the agent. */
function storedTable({ server, key }: Call): SharedMap {
  return new SharedMap(server.sessions.store, storeIds.routing(key.agentId));
}

function restore(entries: Entries): { table: ConfidenceRoutingTable; log: EventLog } {
  const log = new EventLog({ maxEvents: 1 });
  const table = new ConfidenceRoutingTable({ maxEntries: MAX_PAIRS }, { log });
  const saved = entries.get(TABLE);
  if (saved) log.restore({ checkpoint: JSON.parse(saved) as Checkpoint, events: [] });
  return { table, log };
}

export const recordRoutingOutcome = defineTool({
  name: 'ojas_record_routing_outcome',
  title: 'Record a routing outcome',
  description:
    "Records whether a model succeeded at a class of task. All of the agent's sessions share these.",
  effect: 'records',
  input: sessionArguments.extend({ task_class: storedName, model: storedName, success: z.boolean() }),
  output: z.object(evidence),
  async run({ task_class: taskClass, model, success }, call) {
    // Registers the session, so that removing its agent finds the table.
    await call.run(() => undefined);
    let record = { successes: 0, trials: 0, lowerBound: 0 };
    await storedTable(call).update((entries) => {
      const { table, log } = restore(entries);
      table.record({ taskClass, model, success });
      record = table.getEvidence(taskClass, model);
      return [[TABLE, JSON.stringify(log.checkpoint())]];
    });
    return snakeKeys(record);
  },
});

export const routeModel = defineTool({
  name: 'ojas_route_model',
  title: 'Choose a model',
  description:
    'Chooses the strong model, unless recorded outcomes prove the cheap one at this class of task. Given risk or ambiguity, also suggests a reasoning effort.',
  effect: 'records',
  input: sessionArguments.extend({
    task_class: storedName,
    cheap_model: storedName.optional(),
    strong_model: nameArgument.optional(),
    safety_critical: z.boolean().optional(),
    risk: share.optional(),
    ambiguity: share.optional(),
  }),
  output: z.object({
    model: z.string(),
    rule: z.enum(['proven', 'safety_critical', 'sparse_data', 'below_bar']),
    message: z.string(),
    ...evidence,
    reasoning_effort: z.string().optional(),
  }),
  async run(args, call) {
    const { router } = call.server.settings;
    const { cheap_model: cheapModel = router.cheapModel, strong_model: strongModel = router.strongModel } =
      args;
    const { table } = restore(await storedTable(call).read());
    const decision = await call.run(({ log }) =>
      new ModelRouter(
        { ...router, cheapModel, strongModel },
        { table, log, agentId: call.key.agentId },
      ).route({
        taskClass: args.task_class,
        safetyCritical: args.safety_critical,
      }),
    );
    if (args.risk === undefined && args.ambiguity === undefined) return snakeKeys(decision);
    const reasoningEffort = estimateReasoningEffort(args.risk ?? 0, args.ambiguity ?? 0);
    return snakeKeys({ ...decision, reasoningEffort });
  },
});
