import { type EventLog, type RepairProtocol, settleWithin } from '@ojas/core';
import type { ChikitsaSettings } from '../policy.js';
import { type Attempt, type AttemptContext, attempt, describeProblem } from './attempt.js';
import { Journal, type RepairOutcome } from './journal.js';
import type { RepairExecutor, RepairPlugins, RepairResult } from './repair-executor.js';
import { hasActed, type RepairHistory, type RepairRecord } from './repair-history.js';

function executorFor(action: string, { executors = [] }: RepairPlugins): RepairExecutor | undefined {
  return executors.findLast((executor) => executor.action === action);
}

/** Tries the actions in order, each at most once, for as long as the state is known. */
async function tryActions(plugins: RepairPlugins, context: AttemptContext): Promise<RepairOutcome> {
  const wanted = context.protocol.actions
    .map(({ type }) => type)
    .filter((type) => type !== 'human_escalation');
  const attempts: Attempt[] = [];
  for (const executor of wanted.flatMap((action) => executorFor(action, plugins) ?? [])) {
    const latest = await attempt(executor, context);
    attempts.push(latest);
    if (!latest.mayContinue) break;
  }
  const last = attempts.at(-1);
  if (!last) {
    const message =
      wanted.length > 0
        ? `No executor handles ${wanted.join(' or ')}.`
        : 'There is no automatic repair for this.';
    return { status: 'failed', message };
  }
  const wasUndone = last.mayContinue && attempts.some(({ status }) => status === 'rolled-back');
  return {
    status: wasUndone ? 'rolled-back' : last.status,
    message: attempts.map(({ message }) => message).join(' '),
  };
}

function interruption({ steps }: RepairRecord): RepairOutcome {
  const last = steps.at(-1);
  const where = last ? ` at the step "${last.step}" of ${last.action}` : '';
  const message = `The repair was interrupted${where}. It will not be run again: check what state it left.`;
  return { status: 'failed', message, interrupted: true };
}

const FORGOTTEN: RepairOutcome = {
  status: 'failed',
  message: 'The protocol is older than the oldest repair on record, so it may have been applied already.',
};

/** Runs repairs one at a time, so that rollbacks never interleave and an unfinished record means a crash. */
export class Repairer {
  readonly #settings: ChikitsaSettings;
  readonly #log: EventLog;
  readonly #history: RepairHistory;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(settings: ChikitsaSettings, log: EventLog, history: RepairHistory) {
    this.#settings = settings;
    this.#log = log;
    this.#history = history;
  }

  /** `seq` is the event that created the protocol. */
  run(protocol: RepairProtocol, seq: number, plugins: RepairPlugins): Promise<RepairResult> {
    return this.#enqueue(async () => {
      const interrupted = await this.#closeInterrupted(plugins, protocol);
      return (
        interrupted.find(({ protocolId }) => protocolId === protocol.id) ?? this.#run(protocol, seq, plugins)
      );
    });
  }

  escalateInterrupted(plugins: RepairPlugins): Promise<RepairResult[]> {
    return this.#enqueue(() => this.#closeInterrupted(plugins));
  }

  #enqueue<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.#queue.then(work);
    this.#queue = result.catch(() => undefined);
    return result;
  }

  async #closeInterrupted(plugins: RepairPlugins, atHand?: RepairProtocol): Promise<RepairResult[]> {
    const results: RepairResult[] = [];
    for (const record of this.#history.unfinished()) {
      const { protocolId } = record;
      const protocol = atHand?.id === protocolId ? atHand : this.#history.protocols.get(protocolId)?.protocol;
      const result = await this.#conclude(
        new Journal(this.#log, this.#settings.telemetrySinks, record),
        interruption(record),
        protocol,
        plugins,
      );
      results.push({ protocolId, ...result });
    }
    return results;
  }

  async #run(protocol: RepairProtocol, seq: number, plugins: RepairPlugins): Promise<RepairResult> {
    const { id: protocolId, agentId, cause } = protocol;
    const record = this.#history.repairs.get(protocolId);
    if (record?.outcome && hasActed(record)) {
      const { status, message, escalated } = record.outcome;
      const repeat = `Not run again. When it ran: ${message}`;
      return { protocolId, status: 'already-applied', message: repeat, escalated, previousStatus: status };
    }
    const journal = new Journal(this.#log, this.#settings.telemetrySinks, {
      protocolId,
      agentId,
      cause,
      seq,
    });
    const context = {
      protocol,
      journal,
      verifier: plugins.verifier,
      timeoutMs: this.#settings.stepTimeoutMs,
    };
    const outcome =
      protocol.afterSeq < this.#history.forgottenSeq ? FORGOTTEN : await tryActions(plugins, context);
    return { protocolId, ...(await this.#conclude(journal, outcome, protocol, plugins)) };
  }

  /** Escalates first, so that a crash in between repeats the call for help and never loses it. */
  async #conclude(
    journal: Journal,
    outcome: RepairOutcome,
    protocol: RepairProtocol | undefined,
    plugins: RepairPlugins,
  ): Promise<Omit<RepairResult, 'protocolId'>> {
    const { status } = outcome;
    let { message } = outcome;
    const escalated = (status !== 'verified' && status !== 'applied') || this.#demandsHuman(protocol);
    if (escalated) {
      await journal.escalate(protocol ? `${protocol.summary} ${message}` : message);
      const problem = protocol && (await this.#notify(protocol, message, plugins));
      if (problem !== undefined) message += ` Nobody could be notified (${problem}).`;
    }
    await journal.finish({ ...outcome, message }, escalated);
    return { status, message, escalated };
  }

  #demandsHuman(protocol: RepairProtocol | undefined): boolean {
    if (protocol?.severity === 'critical' && this.#settings.criticalRequiresHuman) return true;
    return protocol?.actions.some(({ type }) => type === 'human_escalation') ?? false;
  }

  /** Returns what went wrong, if anything did. */
  async #notify(
    protocol: RepairProtocol,
    reason: string,
    plugins: RepairPlugins,
  ): Promise<string | undefined> {
    const action = 'human_escalation';
    const executor = executorFor(action, plugins);
    if (!executor) return undefined;
    const { stepTimeoutMs } = this.#settings;
    const settled = await settleWithin(stepTimeoutMs, (signal) =>
      executor.apply({ protocol, action, reason, signal }),
    );
    return settled.status === 'fulfilled'
      ? undefined
      : describeProblem(settled, stepTimeoutMs, this.#log.redact);
  }
}
