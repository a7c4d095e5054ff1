import type { Classification, ClassifierInput, Finding, PromptInjectionClassifier } from '@ojas/core';
import { type Subject, uncheckedFinding } from '../inspection/subject.js';
import { loggable } from '../redaction/loggable.js';
import type { Scan } from '../scan/index.js';
import { askClassifier } from './ask-classifier.js';

const DEFAULT_THRESHOLD = 0.5;
const QUOTATION = /.{12}/gs;

interface Opinion {
  classifier: PromptInjectionClassifier;
  answer: Classification;
}

/** A finding is logged and may be shown to a model, so an error that echoes the text is left out. */
function diagnosis(error: string, text: string): string {
  const short = loggable(error);
  return short.match(QUOTATION)?.some((piece) => text.includes(piece))
    ? 'Its error may quote the text, and is not shown.'
    : short;
}

function findingOf({ classifier, answer }: Opinion, { text, channel }: ClassifierInput): Finding | undefined {
  const { name, threshold = DEFAULT_THRESHOLD, severity = 'high' } = classifier;
  if ('incomplete' in answer) {
    return uncheckedFinding(
      'classifier_incomplete',
      `The classifier "${name}" did not finish. ${diagnosis(answer.incomplete, text)}`,
    );
  }
  if (answer.score < threshold) return undefined;
  const message = `The classifier "${name}" takes this for a prompt injection.`;
  const finding: Finding = { rule: `classifier:${name}`, threatType: 'prompt_injection', severity, message };
  const { span } = answer;
  // The caller never saw a tool's JSON, so offsets into it would mean nothing.
  const usable = span && span.start < span.end && span.end <= text.length && channel !== 'tool_definition';
  return usable ? { ...finding, span } : finding;
}

function revised(scan: Scan, input: ClassifierInput, opinions: readonly Opinion[]): Scan {
  const added = opinions.flatMap((opinion) => findingOf(opinion, input) ?? []);
  const scores = opinions.flatMap(({ answer }) => ('score' in answer ? [answer.score] : []));
  // Doubt is lifted only by a full scan and a clean answer from every classifier.
  const kept =
    scan.complete && added.length === 0 ? scan.findings.filter(({ ambiguous }) => !ambiguous) : scan.findings;
  const allCleared = kept.length === 0 && scan.findings.length > 0;
  return {
    findings: [...kept, ...added],
    riskScore: Math.max(allCleared ? 0 : scan.riskScore, ...scores),
    complete: scan.complete && scores.length === opinions.length,
    windows: () => scan.windows(),
  };
}

function inputOf({ text: read, channel, scan }: Subject): ClassifierInput {
  const text = read();
  const windows = scan.windows();
  // A tool's scan has no windows, and a classifier that reads only those would clear it unread.
  if (windows.length === 0) windows.push({ start: 0, end: text.length, score: scan.riskScore });
  return { text, channel, windows };
}

/** Revises each subject's scan, in place, by what the classifiers say. */
export async function consult(
  classifiers: readonly PromptInjectionClassifier[],
  subjects: readonly Subject[],
): Promise<void> {
  const readable = subjects.filter((subject) => subject.readable);
  if (classifiers.length === 0 || readable.length === 0) return;
  const inputs = readable.map(inputOf);
  const answers = await Promise.all(classifiers.map((classifier) => askClassifier(classifier, inputs)));
  for (const [index, subject] of readable.entries()) {
    const opinions = classifiers.map((classifier, which) => ({
      classifier,
      answer: answers[which]?.[index] as Classification,
    }));
    subject.scan = revised(subject.scan, inputs[index] as ClassifierInput, opinions);
  }
}
