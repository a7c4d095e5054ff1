import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { manualClock } from '../time/index.js';
import { EventLog } from './event-log.js';
import { logOf, note, throughJson } from './events.fixture.js';
import { verifyChain } from './verify-chain.js';

function withTally(log = new EventLog()) {
  let seen: unknown[] = [];
  log.addReducer<unknown[]>({
    name: 'tally',
    apply: (event) => void seen.push(event.details),
    snapshot: () => seen,
    restore: (snapshot) => {
      seen = snapshot;
    },
  });
  return log;
}

describe('append', () => {
  it('numbers and freezes a copy of the draft', () => {
    const details = { nested: { list: [1] } };
    const event = logOf(2).append(note(details, { causes: [1] }));
    details.nested.list.push(2);
    expect(event).toMatchObject({
      v: 1,
      seq: 3,
      severity: 'info',
      causes: [1],
      details: { nested: { list: [1] } },
    });
    expect([event, event.causes, (event.details as typeof details).nested.list].every(Object.isFrozen)).toBe(
      true,
    );
  });

  it('hashes format 1 as documented', () => {
    const bytes = `${'0'.repeat(64)}[1,1,"1970-01-01T00:00:00.000Z","note","test","a","info",null,[]]{"a":[true],"b":"é"}`;
    const event = new EventLog({}, { clock: () => 0 }).append(note({ b: 'é', a: [true] }));
    expect(event.hash).toBe(createHash('sha256').update(bytes).digest('hex'));
  });

  it('takes time only from an injected clock, and survives a broken one', () => {
    expect(logOf(1).getEvents()[0]).not.toHaveProperty('timestamp');
    const clock = manualClock(1000);
    const log = logOf(1, {}, { clock });
    clock.set(Number.NaN);
    log.append(note());
    expect(log.getEvents().map((event) => event.timestamp)).toEqual(['1970-01-01T00:00:01.000Z', undefined]);
  });

  it.each([[[0]], [[3]], [[1.5]]])('refuses the causes %j and records nothing', (causes) => {
    const log = logOf(2);
    expect(() => log.append(note({}, { causes }))).toThrow(/earlier events/);
    expect(log.head.seq).toBe(2);
  });

  it('caps details, says so, and keeps the short fields', () => {
    const log = new EventLog({ maxDetailsChars: 1024 });
    const { details } = log.append(note({ long: 'word '.repeat(10_000), short: 7 }));
    expect(details).toMatchObject({ short: 7, detailsTruncated: true });
    expect(JSON.stringify(details).length).toBeLessThan(1100);
  });

  it('redacts values, keys and advice before anything is kept', () => {
    const log = new EventLog({}, { redact: (text) => text.replaceAll('zebra', '[x]') });
    log.append(
      note({ a: ['a zebra'], 'zebra-1': 1 }, { recommendedAction: 'Feed the zebra', agentId: 'zebra' }),
    );
    expect(JSON.stringify(log.getEvents())).not.toContain('zebra');
    expect(verifyChain(throughJson(log.getEvents())).valid).toBe(true);
  });

  it('gives a chain that verifies after a trip through JSON, whatever the details', () => {
    const anything = fc.anything({
      withBigInt: true,
      withDate: true,
      withMap: true,
      withUnicodeString: true,
    });
    fc.assert(
      fc.property(fc.array(anything), (values) => {
        const log = new EventLog({ maxDetailsChars: 1024 });
        for (const value of values) log.append(note(value as object));
        expect(verifyChain(throughJson(log.getEvents()))).toEqual({ valid: true, head: log.head });
      }),
      { seed: 1 },
    );
  });
});

describe('reading', () => {
  it('keeps the newest events, which verify from the anchor', () => {
    const log = logOf(25, { maxEvents: 10 });
    expect(log.stats).toMatchObject({ appended: 25, retained: 10 });
    expect(log.anchor.seq).toBe(15);
    expect(verifyChain(log.getEvents(), { anchor: log.anchor })).toEqual({ valid: true, head: log.head });
  });

  it('filters, and limits to the newest matches', () => {
    const log = logOf(3);
    log.append(note({}, { severity: 'high', agentId: 'b', eventType: 'other' }));
    const seqs = (filter: object) => log.getEvents(filter).map((event) => event.seq);
    expect(seqs({ eventType: 'note', limit: 2 })).toEqual([2, 3]);
    expect(seqs({ afterSeq: 2 })).toEqual([3, 4]);
    expect(seqs({ minSeverity: 'medium' })).toEqual([4]);
    expect(seqs({ agentId: 'b' })).toEqual([4]);
    expect(seqs({ detectedBy: 'nobody' })).toEqual([]);
  });

  it('shows subscribers events in order, even when one of them appends', () => {
    const log = new EventLog();
    const seen: number[] = [];
    log.subscribe(() => log.append(note({}, { eventType: 'echo' })), { eventType: 'note' });
    const unsubscribe = log.subscribe((event) => seen.push(event.seq));
    log.append(note());
    unsubscribe();
    log.append(note());
    expect(seen).toEqual([1, 2]);
  });
});

describe('history replays exactly', () => {
  it('gives the same state live, by full replay, and from a checkpoint and its tail', () => {
    const live = withTally(logOf(3));
    const checkpoint = throughJson(live.checkpoint());
    live.append(note({ late: true }));

    const replayed = withTally();
    replayed.restore({ events: throughJson(live.getEvents()) });
    const resumed = withTally();
    resumed.restore({ checkpoint, events: throughJson(live.getEvents({ afterSeq: 3 })) });

    expect(live.checkpoint().states.tally).toHaveLength(4);
    expect(replayed.checkpoint()).toEqual(live.checkpoint());
    expect(resumed.checkpoint()).toEqual(live.checkpoint());
    expect(resumed.append(note())).toEqual(live.append(note()));
  });

  it('refuses an edited history before changing anything', () => {
    const events = throughJson(logOf(3).getEvents());
    events[2].details.index = 9;
    const log = withTally();
    expect(() => log.restore({ events })).toThrow(expect.objectContaining({ code: 'BROKEN_CHAIN' }));
    expect(log.checkpoint()).toEqual(withTally().checkpoint());
  });

  it('refuses a used log, a newer checkpoint and a second reducer of one name', () => {
    expect(() => logOf(1).restore({ events: [] })).toThrow(/empty log/);
    const checkpoint = { ...logOf(1).checkpoint(), v: 2 };
    expect(() => new EventLog().restore({ checkpoint, events: [] })).toThrow(/newer Ojas/);
    expect(() => withTally(withTally())).toThrow(/already has a "tally"/);
  });
});
