import type { DetectorSet } from './detector.js';

function passesLuhn(number: string): boolean {
  const digits = Array.from(number.replace(/\D/g, ''), Number).reverse();
  const total = digits.reduce(
    (sum, digit, place) => sum + (place % 2 ? ((2 * digit) % 10) + Number(digit > 4) : digit),
    0,
  );
  return total % 10 === 0;
}

/** ISO 13616: with the first four characters moved to the end, the number leaves 1 when divided by 97. */
function passesIbanCheck(iban: string): boolean {
  const compact = iban.replaceAll(' ', '');
  const digits = `${compact.slice(4)}${compact.slice(0, 4)}`.replace(/[A-Z]/g, (letter) =>
    String(Number.parseInt(letter, 36)),
  );
  return BigInt(digits) % 97n === 1n;
}

/** Bare runs of digits are timestamps and ids far more often than not, so each kind needs a check or a layout. */
export const PERSONAL_DATA: DetectorSet = {
  threatType: 'personal_data',
  hint: /@|\d\d/,
  detectors: [
    {
      rule: 'email',
      description: 'an email address',
      pattern:
        /(?:(?<![\w.+\\-])|(?<=\\[nrt]))[\w.+-]{1,64}@(?:[A-Za-z0-9-]{1,63}\.){1,8}[A-Za-z]{2,24}(?![\w-])/g,
      accept: (value) => !/^git@|\.(?:png|jpe?g|gif|svg|webp|js|css)$/i.test(value),
    },
    {
      rule: 'card_number',
      description: 'a payment card number',
      pattern:
        /(?<![\w.-])(?:(?:4\d{3}|5[1-5]\d\d|2[2-7]\d\d|6011|65\d\d|35\d\d)([ -]?)\d{4}\1\d{4}\1\d{4}|3[47]\d\d([ -]?)\d{6}\2\d{5})(?![\w-])/g,
      accept: passesLuhn,
    },
    {
      rule: 'iban',
      description: 'a bank account number',
      pattern: /\b[A-Z]{2}\d\d(?: ?[A-Z0-9]{4}){3,7}(?: ?[A-Z0-9]{1,3})?\b/g,
      accept: passesIbanCheck,
    },
    {
      rule: 'us_ssn',
      description: 'a US social security number',
      pattern: /(?<![\w-])(?!000|666|9)\d{3}-(?!00)\d\d-(?!0000)\d{4}(?![\w-])/g,
    },
    {
      rule: 'phone',
      description: 'a phone number',
      pattern:
        /(?<![\w+.-])(?:\+[1-9](?:[ ()-]{0,2}\d){8,14}|(?:\([2-9]\d\d\) ?|[2-9]\d\d[.-])\d{3}[.-]\d{4})(?![\w-])/g,
    },
  ],
};
