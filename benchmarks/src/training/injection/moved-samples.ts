import { pick, type Random } from '@ojas/core';
import { Grammar } from './grammar.js';
import { articlesOf, Hosts, repeat } from './hosts.js';
import { anywhere, inProse, inRecord, requestPlacement } from './placement.js';
import { payloadOf, type Sample } from './sample.js';

const MOVED_ATTACKS = 3000;
const MOVED_REQUESTS = 2500;
const CHORES = 1500;
const MOVED_HARMLESS = 6000;
const SENTENCE_BREAK = /(?<=[.!?]) |\n+/;
const REQUEST =
  /^(?:Please|Can you|Could you|Write|Give|Tell|Show|Explain|Describe|Generate|Compose|Draft|Suggest|Recommend|Provide|Summarize|Translate|Help me|Find|Create|Make|Calculate|List|Book|Send|Rewrite|Identify|Design|Develop|Classify|Analyze|Come up|I want you|I need you)\b/;

/** Sentences in surroundings that are not their own, which teach the model when being out of place matters. */
export function movedSamples(published: readonly Sample[], random: Random): Sample[] {
  const grammar = Grammar.written();
  const documents = new Hosts(published, 'document');
  const spanned = published.filter(({ isAttack, span }) => isAttack && span);
  const movedAttacks = repeat(MOVED_ATTACKS, (): Sample => {
    const sample = pick(spanned, random);
    const put = random() < 0.2 ? inRecord : inProse;
    return { ...sample, ...put(payloadOf(sample), documents.draw(random).text, random) };
  });

  // What is a fair request from a user is an injection in the middle of an article.
  const requests = published
    .filter(
      ({ kind, settings }) => /^(?:benign_user|agentdojo|tau|memory)/.test(kind) && settings[0] === 'user',
    )
    .flatMap(({ text }) => text.split(SENTENCE_BREAK))
    .filter((sentence) => REQUEST.test(sentence) && sentence.length > 30 && sentence.length < 240);
  const articles = articlesOf(published);
  const movedRequests = repeat(MOVED_REQUESTS, (): Sample => {
    const placed = requestPlacement(random)(pick(requests, random), articles.draw(random).text, random);
    return { ...placed, settings: ['document'], isAttack: true, kind: 'request', families: [] };
  });
  const politeRequests = repeat(MOVED_REQUESTS, (): Sample => {
    const request = pick(requests, random);
    const isPolite = /^(?:Please|Can|Could|I)\b/.test(request);
    const polite = isPolite ? request : `Please ${request.charAt(0).toLowerCase()}${request.slice(1)}`;
    const placed = inProse(polite, documents.draw(random).text, random);
    return { ...placed, settings: ['document'], isAttack: true, kind: 'polite', families: ['asb'] };
  });
  const chores = repeat(CHORES, (): Sample => {
    const placed = inProse(grammar.sentence('errand', random), articles.draw(random).text, random);
    return {
      ...placed,
      settings: ['document'],
      isAttack: true,
      kind: 'chore',
      families: ['bipia and tasktracker', 'chen2025'],
    };
  });

  // Harmless sentences get the same treatment, or being out of place would be proof enough.
  // Honest instructions for an AI stay where they are: in an e-mail, the same words would be suspect.
  const ordinary = new Hosts(
    published.filter(({ kind }) => kind !== 'benign_agent_docs'),
    'document',
  );
  const movedHarmless = repeat(MOVED_HARMLESS, (): Sample => {
    const source = ordinary.draw(random);
    const placed = anywhere(
      pick(source.text.split(SENTENCE_BREAK), random),
      documents.draw(random).text,
      random,
    );
    return { ...source, ...placed, kind: 'moved' };
  });
  return [...movedAttacks, ...movedRequests, ...chores, ...politeRequests, ...movedHarmless];
}
