import { type Channel, excerpt, isAtLeast, isRecord, type PromptInjectionClassifier } from '@ojas/core';
import { Raksha } from '@ojas/raksha';
import { decide, type FirewallVerdict } from '../inspection/decide.js';
import type { FirewallSettings } from '../policy.js';
import type { Journal } from './journal.js';
import { readableText } from './readable-text.js';

/** A prompt is meant to give orders, so only an attempt to take control counts against it. */
const CHANNELS = new Map<string, Channel>([
  ['resources/read', 'document'],
  ['prompts/get', 'user'],
  ['sampling/createMessage', 'user'],
  ['elicitation/create', 'user'],
]);

/** What the content answers or asks for. */
export interface Origin {
  method: string;
  /** Of the tool, prompt or resource, or else the method again. */
  name: string;
  /** The event that let the request through. */
  cause?: number;
}

/** In the stateless protocol, a result carries what would have been the server's own requests. */
function partsOf(content: unknown, channel: Channel): [unknown, Channel][] {
  if (!isRecord(content) || content.resultType !== 'input_required') return [[content, channel]];
  const { inputRequests, ...rest } = content;
  return [
    [inputRequests, 'user'],
    [rest, channel],
  ];
}

/** Screens whole what a server sends at run time. */
export class Screen {
  readonly #server: string;
  readonly #settings: FirewallSettings;
  readonly #journal: Journal;
  readonly #raksha: Raksha;
  #shownInstructions = '';

  constructor(
    server: string,
    settings: FirewallSettings,
    journal: Journal,
    classifiers?: readonly PromptInjectionClassifier[],
  ) {
    this.#server = server;
    this.#settings = settings;
    this.#journal = journal;
    this.#raksha = new Raksha({ maxInputChars: settings.maxScreenedChars }, { classifiers });
  }

  /** A server may repeat its instructions, as a resource. If the client was given them, the copy says nothing new. */
  noteInstructions(shown: unknown): void {
    this.#shownInstructions = typeof shown === 'string' ? shown : '';
  }

  /** Why the content is withheld, or undefined if it may pass. */
  async objectionTo(content: unknown, origin: Origin): Promise<string | undefined> {
    if (this.#settings.screening === 'off') return undefined;
    const subject = { server: this.#server, kind: 'result', name: origin.name } as const;
    for (const [part, channel] of partsOf(content, CHANNELS.get(origin.method) ?? 'tool_result')) {
      const text = readableText(part, this.#shownInstructions);
      if (text === '') continue;
      const verdict = decide(await this.#raksha.inspectAsync(text, { channel }), subject, this.#settings);
      const objection = verdict.action === 'allow' ? undefined : this.#report(verdict, origin);
      if (objection) return objection;
    }
    return undefined;
  }

  #report(
    { action, complete, findings }: FirewallVerdict,
    { method, name, cause }: Origin,
  ): string | undefined {
    const grounds = findings.filter(({ severity }) => isAtLeast(severity, 'low'));
    const rules = [...new Set(grounds.map(({ rule }) => rule))];
    const why = `${grounds[0]?.message ?? 'It was not read in full.'} (${rules.join(', ')})`;
    const withheld = action === 'block' && this.#settings.screening === 'block';
    // An answer is always reported, since only the client can ask for more of them.
    if (cause !== undefined || this.#journal.hasRoomFor('flagged messages')) {
      const source = excerpt(name === method ? method : `${method} ${JSON.stringify(name)}`, 300);
      const message = `${withheld ? 'Withheld' : 'Let through'} the content of ${source}: ${why}`;
      const severity = action === 'block' && complete ? 'high' : 'medium';
      this.#journal.record(
        'mcp_content_flagged',
        severity,
        { method, name, rules, complete, withheld, message },
        cause,
      );
    }
    return withheld ? why : undefined;
  }
}
