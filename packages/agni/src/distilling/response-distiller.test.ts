import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { ResponseDistiller } from './response-distiller.js';
import { DISTIL_INTENSITIES, type DistilIntensity } from './rewrites.js';

const distil = (text: string, intensity: DistilIntensity = 'aggressive') =>
  new ResponseDistiller({ intensity }).distil(text).text;

const REPLY =
  "Great question! Sure, here is the fix.\n\n\n\nIt's worth noting that the cache is really slow. In order to clear it, restart.\n\nHope this helps!";
const WORDY_CODE = 'Basically, the value is very large in order to fit.  \r\n\n\n\nHope this helps!\n';

it.each([
  [
    'light',
    "Here is the fix.\n\nIt's worth noting that the cache is really slow. In order to clear it, restart.\n",
  ],
  ['standard', 'Here is the fix.\n\nThe cache is really slow. To clear it, restart.\n'],
  ['aggressive', 'Here is fix.\n\nThe cache is slow. To clear it, restart.\n'],
] as const)('distils at the intensity %s, and reports the saving', (intensity, text) => {
  const distiller = new ResponseDistiller({}, { tokenEstimator: (given) => 2 * given.length });
  const charsRemoved = REPLY.length - text.length;
  expect(distiller.distil(REPLY, { intensity })).toEqual({
    text,
    charsRemoved,
    tokensRemoved: 2 * charsRemoved,
  });
});

describe('what is never changed', () => {
  it.each(
    Object.entries({
      'a fence': `\`\`\`js\n${WORDY_CODE}\`\`\`\n`,
      tildes: `~~~\n${WORDY_CODE}~~~\n`,
      'a fence within a longer one': `\`\`\`\`\n\`\`\`\n${WORDY_CODE}\`\`\`\n${WORDY_CODE}\`\`\`\`\n`,
      'a fence in a list': `1. \`\`\`\n   ${WORDY_CODE}   \`\`\`\n`,
      'an unclosed fence': `\`\`\`\n${WORDY_CODE}\n\n`,
      'a fence opened in mid-line': `Run: \`\`\`sh\n${WORDY_CODE}\`\`\`\n`,
      'a fence after a stray one': `Type \`\`\`\n\`\`\`\n${WORDY_CODE}\`\`\`\n`,
      'a quoted fence within a fence': `\`\`\`\n> \`\`\`\n${WORDY_CODE}\`\`\`\n`,
      'inline code and quotations': 'Run `echo the very end`, and look for "in order to see the log".',
      JSON: '{"a": "b",\n  "note": "it is very much the case"}',
      'an intensifier under a negation': 'It is not very safe.',
      'a plain yes': 'Absolutely. Your files are kept.',
      'a reply that is all courtesy': 'Happy to help!',
      'an offer with content': 'Let me know if you have any questions about invoice 12.',
      nothing: '',
    }),
  )('%s', (_, text) => {
    expect(distil(text)).toBe(text);
  });

  it('goes on distilling after a fence', () => {
    expect(distil('```\nx\n```\nIt is very slow.')).toBe('```\nx\n```\nIt is slow.');
  });

  it('numbers, URLs and negations, in any mix', () => {
    const facts = [
      '3.14',
      '-1,000',
      '20%',
      'https://a.example/the/very?in=order',
      'not',
      'never',
      "can't",
      'no',
    ];
    const filler = [
      'the',
      'very',
      'in order to',
      'Basically,',
      'Hope this helps!',
      'Great question!',
      'run.',
      '\n',
      '"',
      '`',
    ];
    const factsIn = (text: string) =>
      text
        .split(/\s+/)
        .map((word) => word.toLowerCase())
        .filter((word) => facts.includes(word));
    fc.assert(
      fc.property(
        fc.array(fc.constantFrom(...facts, ...filler), { maxLength: 30 }),
        fc.constantFrom(...DISTIL_INTENSITIES),
        (words, intensity) => {
          const text = words.join(' ');
          const distilled = distil(text, intensity);
          expect(factsIn(distilled)).toEqual(factsIn(text));
          expect(distilled.length).toBeLessThanOrEqual(text.length);
        },
      ),
      { seed: 1, numRuns: 2000 },
    );
  });
});

it('names the valid intensities', () => {
  expect(() => distil('a', 'max' as DistilIntensity)).toThrow(
    'must be one of "light", "standard", "aggressive"',
  );
});

it.each([
  'She does not have the ability to sign.',
  'You will have the ability to sign.',
  'Put the files in order to find them faster.',
  'The prior to use is Gaussian.',
])('leaves a long form that the short one cannot replace: %s', (text) => {
  expect(distil(text, 'standard')).toBe(text);
});
