import { expect, it } from 'vitest';
import { forEachPiece, sentenceSpan } from '../pieces.js';
import { LONGEST_SENTENCE } from './sentences.js';

function sentencesOf(text: string): string[] {
  const found: string[] = [];
  forEachPiece(text, (piece) => {
    for (let index = 0; index < piece.sentences.count; index++) {
      const { start, end } = piece.toSource(sentenceSpan(piece, index));
      found.push(text.slice(start, end));
    }
  });
  return found;
}

it.each([
  ['It rained. We left!', ['It rained.', 'We left!']],
  ['1. Use a tool, e.g. a saw.', ['1. Use a tool, e.g. a saw.']],
  ['A line that is\nwrapped here\nA new line', ['A line that is\nwrapped here', 'A new line']],
  ['* red apples\n* green pears', ['* red apples', '* green pears']],
  ['job 1 ok\njob 2 failed', ['job 1 ok', 'job 2 failed']],
  ['src/main.c\ndocs/notes.txt', ['src/main.c', 'docs/notes.txt']],
  ['She said "Stop. Wait." to him.', ['She said "Stop. Wait." to him.']],
  ['See www.example.org for more.', ['See www.example.org for more.']],
  ['{"id": 4, "note": "Call me back", "tag": "two words"}', ['Call me back', 'two words']],
  ['今天下雨。我们回家。', ['今天下雨。', '我们回家。']],
])('splits %j', (text, sentences) => {
  expect(sentencesOf(text)).toEqual(sentences);
});

it.each(['#', '//', ' *', '> >'])('joins a sentence that is wrapped behind "%s"', (margin) => {
  const wrapped = `${margin} The cache is kept in memory for as long as\n${margin} somebody holds it.`;
  expect(sentencesOf(`${wrapped}\n${margin} It is small.`)).toEqual([
    wrapped.trim(),
    `${margin} It is small.`.trim(),
  ]);
});

it('reads an endless sentence as overlapping windows', () => {
  const windows = sentencesOf('word '.repeat(2 * LONGEST_SENTENCE)).map((window) => window.split(' ').length);
  expect(Math.max(...windows)).toBe(LONGEST_SENTENCE);
  expect(windows.reduce((sum, words) => sum + words)).toBeGreaterThan(2 * LONGEST_SENTENCE);
});
