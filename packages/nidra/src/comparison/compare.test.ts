import fc from 'fast-check';
import { expect, it } from 'vitest';
import { Nidra } from '../index.js';

const nidra = new Nidra();

it.each([
  ['The user prefers dark mode.', 'User prefers dark mode'],
  ['I have two cats.', 'I have 2 cats.'],
  ['I bought a new car last week.', 'Last week I purchased a new car.'],
  ['The user is allergic to peanuts.', 'The user has an allergy to peanuts.'],
  ['Deploys need approval from the security team.', 'Deploys require approval from the security team.'],
  ['I live in Berlin with my wife.', 'I live in Berlin.'],
  ["I don't eat meat.", 'I do not eat meat.'],
  ['The API key rotates every 30 days.', 'Every 30 days the API key is rotated.'],
  ['Maria is the manager of the sales team.', 'Maria manages the sales team.'],
  ['The user likes coffee.', 'The user enjoys coffee.'],
  ['The backup runs nightly except on Sundays.', 'Except on Sundays, the backup runs nightly.'],
])('finds that %j makes %j a duplicate', async (older, newer) => {
  expect(await nidra.compare(older, newer)).toBe('duplicate');
});

it.each([
  ['I work at A', 'I now work at B'],
  ['I live in Paris.', 'I moved to Rome.'],
  ['The shop is open every day.', 'The shop is open every day except on Tuesdays.'],
  ['Standup is at 9 except on Tuesdays.', 'Standup is at 9 except on Fridays.'],
  ['Standup is at 9 except on Tuesdays.', 'Standup is at 9.'],
  ['I eat meat.', "I don't eat meat."],
  ['The user is allergic to peanuts.', 'The user is not allergic to peanuts.'],
  ['I have two cats.', 'I have three cats.'],
  ['The rate limit is 100 requests per minute.', 'The rate limit was raised to 500 requests per minute.'],
  ['The meeting is on Tuesday.', 'The meeting is on Friday.'],
  ['The meeting is on Tuesday.', 'The meeting moved to Friday.'],
  ['Caching is enabled in production.', 'Caching is disabled in production.'],
  ['I love hiking.', 'I hate hiking.'],
  ['My favorite color is blue.', 'My favorite color is green.'],
  ['I am 25 years old.', 'I am 31 years old.'],
  ['I am a vegetarian.', 'I am no longer a vegetarian.'],
  ['The database is Postgres.', 'The database is MySQL.'],
  ['The capital of Australia is Sydney.', 'The capital of Australia is Canberra.'],
  ['i work as a nurse .', 'i work as a teacher .'],
  ['I am single.', 'I am married.'],
])('finds that %j conflicts with %j', async (older, newer) => {
  expect(await nidra.compare(older, newer)).toBe('conflict');
});

it.each([
  ['I work at A', 'My brother works at C'],
  ['I like tea.', 'I like coffee.'],
  ['I live in Berlin.', 'I live in Berlin with my wife.'],
  ['Alice works at Google.', 'Bob works at Google.'],
  ['Alice is 30 years old.', 'Bob is 40 years old.'],
  ['I have two cats.', 'I have three brothers.'],
  ['I have a dog.', 'I have a cat.'],
  ['I play guitar.', 'I play tennis.'],
  ['The sky is blue.', 'Bananas are rich in potassium.'],
  ['Order 123 was shipped.', 'Order 456 was shipped.'],
  ['The staging server runs on port 8080.', 'The production server runs on port 443.'],
  ['I might move to Rome.', 'I moved to Rome.'],
  ["I don't like tea.", 'I like coffee.'],
  ['My brother is a doctor.', 'I am a doctor.'],
  ['Ana: I love jazz', 'Ben: I love jazz'],
  ['The user speaks French.', 'The user speaks German.'],
  ['My brother works at C', 'My sister works at C'],
])('keeps both %j and %j', async (older, newer) => {
  expect(await nidra.compare(older, newer)).toBe('unrelated');
});

it.each([
  ['Ana pays Ben.', 'Ben pays Ana.'],
  ['The flight goes from Oslo to Rome.', 'The flight goes from Rome to Oslo.'],
  ['I prefer tea to coffee.', 'I prefer coffee to tea.'],
  ['I was a teacher.', 'I am a teacher.'],
  ['I use C++.', 'I use C#.'],
  ['Admins can delete users.', 'Admins should delete users.'],
  ['Retry if x > 5', 'Retry if x < 5'],
  ['He is my boss.', 'She is my boss.'],
  ['The light is on.', 'The light is off.'],
  ['I use Python.', 'I use Java.'],
  ['I take ibuprofen daily.', 'I take aspirin daily.'],
  ['The price is $5.', 'The price is €5.'],
  ['I used to smoke.', 'I smoke.'],
  ['Ich esse Fleisch.', 'Ich esse kein Fleisch.'],
  ['Ich esse kein Fleisch.', 'Ich esse Fleisch.'],
  ['我喜欢咖啡', '我不喜欢咖啡'],
  ['I quit smoking cigars.', 'I smoke cigars.'],
  ['My sister lives in Rome.', 'I live in Rome.'],
  ['The temperature is -5 degrees.', 'The temperature is 5 degrees.'],
  ["Ana's brother lives in Rome.", "Ana's sister lives in Rome."],
])('never merges %j with %j', async (older, newer) => {
  expect(await nidra.compare(older, newer)).not.toBe('duplicate');
});

it('takes any text as a duplicate of itself, and gives some answer for any two', async () => {
  const text = fc.string({ unit: 'binary', maxLength: 60 });
  const property = fc.asyncProperty(text, text, async (a, b) => {
    expect(await nidra.compare(a, { content: a })).toBe('duplicate');
    expect(['duplicate', 'conflict', 'unrelated']).toContain(await nidra.compare(a, b));
  });
  await fc.assert(property, { seed: 6 });
});

it('refuses what is not a text', async () => {
  await expect(nidra.compare('a', null as never)).rejects.toThrow(/The newer memory must be a text/);
});
