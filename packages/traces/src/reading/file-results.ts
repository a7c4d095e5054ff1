import type { Transcript } from '../formats/transcript.js';
import type { ReadResult } from './read-result.js';

/** A file of the wrong kind has a problem on every line, so past this many they are only counted. */
const MAX_LISTED_PROBLEMS = 100;

/** What one file has yielded. It sees to it that no file passes without a run or a reason. */
export class FileResults {
  readonly #file: string;
  readonly #ready: ReadResult[] = [];
  #records = 0;
  #runs = 0;
  #problems = 0;

  constructor(file: string) {
    this.#file = file;
  }

  countRecord(): void {
    this.#records++;
  }

  addRun(transcript: Transcript, line: number): void {
    if (transcript.messages.length === 0) return;
    // A count, unlike a line number, is the same however the file is laid out.
    this.#runs++;
    const id = transcript.id ?? `${this.#file}#${this.#runs}`;
    this.#ready.push({ type: 'run', run: { ...transcript, id, file: this.#file, line } });
  }

  /** A problem with no line concerns the whole file, and is always listed. */
  addProblem(message: string, line?: number): void {
    if (line === undefined || this.#problems < MAX_LISTED_PROBLEMS) {
      this.#ready.push({ type: 'problem', problem: { file: this.#file, line, message } });
    }
    this.#problems++;
  }

  drain(): ReadResult[] {
    return this.#ready.splice(0);
  }

  end(): ReadResult[] {
    if (this.#problems > MAX_LISTED_PROBLEMS) {
      this.addProblem(
        `The file has ${this.#problems} problems, of which the first ${MAX_LISTED_PROBLEMS} are listed.`,
      );
    } else if (this.#runs + this.#problems === 0) {
      this.addProblem(
        this.#records === 0
          ? 'The file is empty: it has no records.'
          : 'The file holds no run: no record has a message, a model call or a tool call.',
      );
    }
    return this.drain();
  }
}
