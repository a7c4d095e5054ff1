import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { expectBudgetTooSmall, filler, numberedLines, setUp } from '../aahar.fixture.js';
import {
  anthropicStep,
  assistant,
  idMentions,
  openAiStep,
  SHAPES,
  system,
  user,
} from './conversation.fixture.js';
import type { Message } from './message.js';

const trim = (messages: readonly Message[], tokenBudget: number) =>
  setUp().aahar.trimMessages(messages, { tokenBudget });

describe.each(SHAPES)('trimMessages with %s', (_, step) => {
  it('keeps or drops a turn with ten parallel calls as one, at every budget', () => {
    const turn = step(
      1,
      Array.from({ length: 10 }, (_, at) => numberedLines(at + 3)),
    );
    const sizes = new Set<number>();
    for (let budget = 15; budget < 900; budget++) {
      const { messages, tokens } = trim([system, user('Go'), ...turn], budget);
      expect(tokens).toBeLessThanOrEqual(budget);
      sizes.add(messages.length);
    }
    expect([...sizes]).toEqual([2, 2 + turn.length]);
  });

  it('starts each of thirty requests with the last, except at rare, reported compactions', () => {
    const history = [system, user('Fix the build.')];
    let previous = '';
    let compactions = 0;
    for (let turn = 1; turn <= 30; turn++) {
      history.push(...step(turn, [numberedLines(turn % 9 === 0 ? 400 : 10, `t${turn}`)]));
      if (turn % 7 === 0) history.push(assistant('Done.'), user('And the next?'));
      const { messages, compacted } = trim(history, 2000);
      const request = JSON.stringify(messages).slice(0, -1);
      expect(request.startsWith(previous)).toBe(!compacted);
      expect(messages.slice(0, 2)).toEqual(history.slice(0, 2));
      compactions += Number(compacted);
      previous = request;
    }
    expect(compactions).toBeGreaterThan(0);
    expect(compactions).toBeLessThanOrEqual(4);
  });

  it('cuts a huge result, leaves a short listing alone, and can give the original back', () => {
    const { aahar } = setUp();
    const [listing, huge] = ['a.txt\nb.txt\nsrc/', numberedLines(5000)];
    const { messages, cuts, omitted } = aahar.trimMessages([user('Go'), ...step(1, [listing, huge])], {
      tokenBudget: 1000,
    });
    expect(JSON.stringify(messages)).toContain(JSON.stringify(listing));
    expect(JSON.stringify(messages)).toContain(`retrieve_original ref=${cuts[0]?.ref}`);
    expect([omitted, cuts.length, aahar.retrieveOriginal(cuts[0]?.ref as string)]).toEqual([[], 1, huge]);
  });

  it('leaves out a call without its result, and a result without its call', () => {
    const [opening, closing] = [user('Go'), user('Well?')];
    const { messages, omitted } = trim(
      [opening, ...step(1, ['a']).slice(0, -1), closing, ...step(2, ['b']).slice(-1)],
      1000,
    );
    expect(messages).toEqual([opening, closing]);
    expect(new Set(omitted.map(({ reason }) => reason))).toEqual(new Set(['unpaired']));
  });

  it('gives a valid request within budget for any conversation', () => {
    const exchange = fc.record({
      ask: fc.nat(6),
      steps: fc.array(fc.array(fc.nat(60), { minLength: 1, maxLength: 3 }), { maxLength: 4 }),
    });
    const property = fc.property(
      fc.array(exchange, { minLength: 1, maxLength: 6 }),
      fc.nat(2500),
      fc.boolean(),
      (exchanges, tokenBudget, omissionMarker) => {
        const history = exchanges.flatMap(({ ask, steps }, at) => [
          at === 0 ? system : assistant(filler(ask)),
          user(`Ask ${at}. ${filler(ask)}`),
          ...steps.flatMap((sizes, place) =>
            step(
              10 * at + place,
              sizes.map((lines) => numberedLines(lines)),
            ),
          ),
        ]);
        const request = history.findLast(
          ({ role, content }) => role === 'user' && typeof content === 'string',
        ) as Message;
        const run = () => setUp({ omissionMarker }).aahar.trimMessages(history, { tokenBudget });
        if (trim([system, request], 10_000).tokens > tokenBudget) {
          expectBudgetTooSmall(run);
          return;
        }

        const { messages, omitted, tokens } = run();
        expect(tokens).toBeLessThanOrEqual(tokenBudget);
        expect(trim(messages, 10_000)).toMatchObject({ tokens, omitted: [] });
        expect(messages.length + omitted.length).toBe(history.length);
        expect(idMentions(messages).filter((mentions) => mentions !== 2)).toEqual([]);
        expect([messages[0], messages[1]?.role]).toEqual([system, 'user']);
        expect(JSON.stringify(messages)).toContain(request.content);
        const roles = messages.map(({ role }) => role).join(' ');
        expect(roles).not.toMatch(/user user|assistant assistant/);
      },
    );
    fc.assert(property, { seed: 1, numRuns: 300 });
  });
});

describe('trimMessages', () => {
  it('returns a conversation that fits as it is', () => {
    const history = [
      system,
      user('Go'),
      ...openAiStep(1, [numberedLines(2000)]),
      assistant('<|endoftext|> 好'),
    ];
    const { messages } = trim(history, 100_000);
    expect(messages.map((message) => history.indexOf(message))).toEqual([0, 1, 2, 3, 4]);
  });

  it('throws rather than lose the last user message', () => {
    expect(() => trim([user(filler(5))], 25)).toThrow(
      expect.objectContaining({ code: 'BUDGET_TOO_SMALL', details: { minimumTokens: 67, tokenBudget: 25 } }),
    );
  });

  it('counts an image as a flat figure, and never cuts it', () => {
    const image = { type: 'image', source: { type: 'base64', data: 'A'.repeat(1_000_000) } };
    const { messages, tokens } = trim(
      [user('Go'), ...anthropicStep(1, [[image, { type: 'text', text: numberedLines(900) }]])],
      3000,
    );
    expect(tokens).toBeGreaterThan(1600);
    expect(messages[2]).toMatchObject({
      content: [{ content: [image, { text: expect.stringContaining('[ojas:cut') }] }],
    });
  });

  it('keeps the thinking block that opened the tool loop', () => {
    const unthinking = (at: number) =>
      anthropicStep(at, [numberedLines(8)]).map((message) => ({
        ...message,
        content: (message.content as unknown[]).slice(-1),
      }));
    const history = [user('Go'), ...anthropicStep(0, ['ok']), ...[1, 2, 3, 4, 5, 6].flatMap(unthinking)];
    const { messages, omitted } = trim(history, 300);
    expect([messages[1], omitted[0]?.index]).toEqual([history[1], 3]);
  });

  it('keeps what the user wrote beside a result that has no call', () => {
    const text = { type: 'text', text: 'Stop.' };
    expect(
      trim([user([{ type: 'tool_result', tool_use_id: 'x', content: '' }, text])], 100).messages,
    ).toEqual([user([text])]);
  });

  it('notes what it left out, if asked to', () => {
    const history = [user('Go'), ...[1, 2, 3, 4].flatMap((at) => openAiStep(at, [numberedLines(5)]))];
    const { messages, omitted } = setUp({ omissionMarker: true, tokenBudget: 180 }).aahar.trimMessages(
      history,
    );
    expect(messages[0]).toEqual(
      user(`Go\n\n[ojas:omitted ${omitted.length} items: earlier messages, over budget]`),
    );
  });

  it('names the message at fault', () => {
    const circular: Record<string, unknown> = { role: 'user' };
    circular.content = [circular];
    expect(() => trim([system, null as never], 100)).toThrow(/index 1 must be an object/);
    expect(() => trim([{ role: 'tool', content: 'x' }], 100)).toThrow(/index 0 .* needs a tool_call_id/);
    expect(() => trim([circular], 100)).toThrow(/index 0 .* circular/);
    expect(() => setUp({}, { tokenEstimator: () => -1 }).aahar.trimMessages([system])).toThrow(
      /index 0 .* tokenEstimator/,
    );
  });
});

describe('trimMessages with less usual conversations', () => {
  const use = (id: string, input = {}) => ({ type: 'tool_use', id, name: 'look', input });
  const result = (id: string) => ({ type: 'tool_result', tool_use_id: id, content: 'ok' });

  it('takes an Anthropic turn that was stored one block to a message as one turn', () => {
    const history = [
      user('Go'),
      assistant([{ type: 'thinking', thinking: filler(20), signature: 'c2ln' }]),
      assistant([use('a')]),
      assistant([use('b')]),
      user([result('a')]),
      user([result('b')]),
    ];
    expect(trim(history, 1000).messages).toEqual(history);
    expect(trim(history, 100).messages).toEqual([user('Go')]);
  });

  it('keeps what the user wrote beside the results of a turn that cannot fit', () => {
    const remark = { type: 'text', text: 'Stop, and undo that.' };
    const history = [user('Go'), assistant([use('a', { text: filler(20) })]), user([result('a'), remark])];
    expect(trim(history, 100).messages).toEqual([user('Go'), user([remark])]);
  });

  it('cuts a result of many small parts, and keeps its image', () => {
    const image = { type: 'image', source: { type: 'base64', data: 'QUJD' } };
    const parts = numberedLines(300)
      .split('\n')
      .map((text) => ({ type: 'text', text }));
    const { messages } = trim([user('Go'), ...anthropicStep(1, [[image, ...parts]])], 2500);
    expect(messages[2]).toMatchObject({
      content: [{ content: [image, { type: 'text', text: expect.stringContaining('[ojas:cut lines') }] }],
    });
  });

  it('counts a generated image as an image', () => {
    const history = [
      user('Draw'),
      { type: 'image_generation_call', result: 'QUJD'.repeat(9999) },
      user('Bluer'),
    ];
    expect(trim(history, 2000).messages).toEqual(history);
  });

  it('counts the keys and numbers of a result that is an object', () => {
    const history = [user('Go'), ...openAiStep(1, [{ status: Array(500).fill(123456) }])];
    expect(trim(history, 10_000).tokens).toBeGreaterThan(800);
  });

  it('takes a budget that is not a whole number', () => {
    expect(trim([user('Go')], 101 / 2).messages).toEqual([user('Go')]);
  });
});
