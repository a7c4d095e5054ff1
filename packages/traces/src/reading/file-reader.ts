import { errorMessage } from '@ojas/core';
import { ClaudeCodeSession, holdsMessage, isClaudeCodeEntry, sessionIdOf } from '../formats/claude-code.js';
import { isExchange } from '../formats/exchange.js';
import { type Fields, fieldsOf, invalid } from '../formats/fields.js';
import { isResponsesItem } from '../formats/openai-responses.js';
import { hasRole } from '../formats/speaker.js';
import { readRow } from '../formats/transcript.js';
import type { Piece } from '../input/parse-record.js';
import { holdsSpans, readSpans } from '../spans/read-spans.js';
import { ExchangeLog } from './exchange-log.js';
import { FileResults } from './file-results.js';
import { LooseMessages } from './loose-messages.js';
import { OpenRuns, type RunSink } from './open-runs.js';
import type { ReadResult } from './read-result.js';
import { SpanLog } from './span-log.js';

const UNKNOWN_FORMAT =
  'The record is in no known format. Expected a message with a "role", a row with "messages", a logged "request" and "response", a Claude Code entry, or OpenTelemetry spans.';

function isMessage(record: Fields): boolean {
  return record.messages === undefined && (hasRole(record) || isResponsesItem(record));
}

/** Turns the JSON values of one file into runs. Each value's format is told from its own shape. */
export class FileReader {
  readonly #results: FileResults;
  readonly #exchanges: ExchangeLog;
  readonly #spans: SpanLog;
  readonly #sessions: OpenRuns<string | undefined, ClaudeCodeSession>;
  readonly #loose = new LooseMessages();

  constructor(file: string, maxOpenRuns: number) {
    const sink: RunSink = {
      deliver: (assembly, line) => this.#attempt(line, () => this.#results.addRun(assembly.finish(), line)),
      report: (message, line) => this.#results.addProblem(message, line),
    };
    this.#results = new FileResults(file);
    this.#exchanges = new ExchangeLog(maxOpenRuns, sink);
    this.#spans = new SpanLog(maxOpenRuns, sink);
    this.#sessions = new OpenRuns(maxOpenRuns, sink);
  }

  take(piece: Piece): ReadResult[] {
    if (piece.type === 'boundary') this.#closeLoose();
    else if (piece.type === 'problem') this.#results.addProblem(piece.message, piece.line);
    else this.#attempt(piece.line, () => this.#read(piece.value, piece.line));
    return this.#results.drain();
  }

  end(): ReadResult[] {
    this.#closeLoose();
    for (const open of [this.#exchanges, this.#sessions, this.#spans]) open.finish();
    return this.#results.end();
  }

  #attempt(line: number, work: () => void): void {
    try {
      work();
    } catch (error) {
      this.#results.addProblem(errorMessage(error), line);
    }
  }

  #read(value: unknown, line: number): void {
    this.#results.countRecord();
    const record = fieldsOf(value);
    if (Array.isArray(value)) this.#readList(value, line);
    else if (isMessage(record)) this.#loose.add(record, line);
    else if (isExchange(record)) this.#exchanges.add(record, line);
    else if (record.messages !== undefined) this.#results.addRun(readRow(record), line);
    else if (holdsSpans(record)) this.#spans.add(readSpans(record), line);
    else if (Array.isArray(record.input)) this.#results.addRun(readRow(record), line);
    else if (!isClaudeCodeEntry(record)) throw invalid(UNKNOWN_FORMAT);
    else if (holdsMessage(record)) {
      const id = sessionIdOf(record);
      this.#sessions.touch(id, line, () => new ClaudeCodeSession(id)).add(record);
    }
  }

  /** An array inside the top-level one: the messages of a run, or a batch of other records. */
  #readList(values: readonly unknown[], line: number): void {
    if (values.length === 0 || values.some(hasRole))
      this.#results.addRun(readRow({ messages: values }), line);
    else for (const value of values) this.#attempt(line, () => this.#read(value, line));
  }

  #closeLoose(): void {
    for (const { line, ...row } of this.#loose.drain()) {
      this.#attempt(line, () => this.#results.addRun(readRow(row), line));
    }
  }
}
