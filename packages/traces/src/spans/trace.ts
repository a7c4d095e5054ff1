import { Conversation } from '../conversations/conversation.js';
import { isoOf } from '../formats/fields.js';
import type { Transcript } from '../formats/transcript.js';
import type { RunMessage } from '../run/run.js';
import { innermostCalls, type ModelCall, readModelCall } from './model-calls.js';
import type { Span, SpanEvent } from './span.js';
import { agentNamedBy, type SpanKind, spanKindOf } from './span-kind.js';
import { readToolExecution, toolNameOf } from './tool-execution.js';

/** Bounds a walk up the tree, which in a damaged file may be a circle. */
const MAX_ANCESTORS = 256;

interface Node extends Span {
  kind: SpanKind;
}

function byStart(a: Span, b: Span): number {
  return (a.startMs ?? 0) - (b.startMs ?? 0);
}

function timingOf({ startMs, endMs }: Span): Pick<RunMessage, 'timestamp' | 'durationMs'> {
  const durationMs = (endMs ?? Number.NaN) - (startMs ?? Number.NaN);
  return {
    timestamp: isoOf(endMs ?? startMs),
    durationMs: durationMs >= 0 ? Math.round(durationMs * 100) / 100 : undefined,
  };
}

/** The spans of one trace, which arrive in any order, and the run that they tell of. */
export class Trace {
  readonly #id: string;
  readonly #spans = new Map<string, Node>();
  readonly #loggedEvents: [spanId: string, events: SpanEvent[]][] = [];

  constructor(id: string) {
    this.#id = id;
  }

  /** An exporter that retries sends a span twice, and the second replaces the first. */
  add(span: Span): void {
    if (span.isLog) {
      this.#loggedEvents.push([span.id, span.events]);
      return;
    }
    const kind = spanKindOf(span);
    // Other spans are kept only for the shape of the tree.
    this.#spans.set(
      span.id,
      kind === 'other' ? { ...span, kind, attributes: {}, events: [] } : { ...span, kind },
    );
  }

  finish(): Transcript {
    for (const [id, events] of this.#loggedEvents) this.#spans.get(id)?.events.push(...events);
    const spans = [...this.#spans.values()].sort(byStart);
    const conversation = new Conversation();
    // A result follows whatever its tool started, such as another agent's turns.
    const steps = [
      ...this.#modelCalls(spans).map((call) => ({ span: call.span, atMs: call.span.startMs, call })),
      ...this.#toolSpans(spans).map((span) => ({ span, atMs: span.endMs ?? span.startMs, call: undefined })),
    ];
    const order = new Map<Span, number>(spans.map((span, index) => [span, index]));
    steps.sort(
      (a, b) => (a.atMs ?? 0) - (b.atMs ?? 0) || (order.get(a.span) ?? 0) - (order.get(b.span) ?? 0),
    );

    for (const { span, call } of steps) {
      if (call) this.#addModelCall(conversation, call);
      else {
        const { call: executed, result } = readToolExecution(span);
        conversation.addExecution(executed, { ...result, ...timingOf(span) }, this.#agentOf(span));
      }
    }
    const isOpenInference = spans.some((span) => 'openinference.span.kind' in span.attributes);
    return {
      id: this.#id,
      format: isOpenInference ? 'openinference' : 'otel-genai',
      messages: conversation.messages,
    };
  }

  /** Nearest first. A span that is its own ancestor is taken to have none. */
  #ancestors(span: Span): Node[] {
    const ancestors: Node[] = [];
    let parent = this.#spans.get(span.parentId ?? '');
    while (parent && ancestors.length < MAX_ANCESTORS) {
      if (parent === span) return [];
      ancestors.push(parent);
      parent = this.#spans.get(parent.parentId ?? '');
    }
    return ancestors;
  }

  #agentOf(span: Span): string | undefined {
    return [span, ...this.#ancestors(span)].map(agentNamedBy).find(Boolean);
  }

  /** An agent's span sums its calls, so it stands in for them only where none was recorded. */
  #modelCalls(spans: readonly Node[]): ModelCall[] {
    const calls = spans.filter((span) => span.kind === 'model').map(readModelCall);
    if (calls.length === 0) {
      const agents = spans.filter((span) => span.kind === 'agent').map(readModelCall);
      const reporting = agents.filter((call) => call.usage ?? call.output.length > 0);
      return innermostCalls(reporting, (span) => this.#ancestors(span));
    }
    return innermostCalls(calls, (span) => {
      // A call that is made by a tool, or by another agent, is a call of its own.
      const ancestors = this.#ancestors(span);
      const boundary = ancestors.findIndex(({ kind }) => kind === 'tool' || kind === 'agent');
      return boundary < 0 ? ancestors : ancestors.slice(0, boundary);
    });
  }

  /** A framework and its MCP client may both record one execution, and only the outer is kept. */
  #toolSpans(spans: readonly Node[]): Node[] {
    return spans.filter((span) => {
      if (span.kind !== 'tool') return false;
      const outer = this.#ancestors(span).find(({ kind }) => kind !== 'other');
      return outer?.kind !== 'tool' || toolNameOf(outer) !== toolNameOf(span);
    });
  }

  #addModelCall(conversation: Conversation, { span, input, output, model, usage }: ModelCall): void {
    const agent = this.#agentOf(span);
    const turn: RunMessage = output.find(({ role }) => role === 'assistant') ?? {
      role: 'assistant',
      content: '',
    };
    Object.assign(turn, { model, usage }, timingOf(span));
    if (span.error !== undefined) Object.assign(turn, { isError: true, content: turn.content || span.error });
    const reply = output.includes(turn) ? output : [turn, ...output];
    for (const message of input) message.timestamp = isoOf(span.startMs);
    for (const message of [...input, ...reply]) if (message.role === 'assistant') message.name ??= agent;
    conversation.addInput(input);
    conversation.addOutput(reply);
  }
}
