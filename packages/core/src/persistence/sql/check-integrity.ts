import { errorMessage } from '../../errors/index.js';
import type { HealthEvent } from '../../events/index.js';
import { type EventGap, verifyHistory } from '../stored-history.js';
import type { SessionScope } from './log-table.js';
import { nameRow, type QuarantinedRow, type RowKind, type RowReader, unescapeKey } from './rows.js';
import type { SqlQuery, SqlValue } from './sql-database.js';

const PAGE_ROWS = 2000;

export interface IntegrityReport {
  /** Whether `problems` and `damaged` are both empty. */
  ok: boolean;
  sessions: number;
  events: number;
  /** Broken chains, missing events, and damage to the file. */
  problems: string[];
  /** Rows that fail their checksum, and are not yet quarantined. */
  damaged: QuarantinedRow[];
  quarantined: QuarantinedRow[];
}

export async function listQuarantined(query: SqlQuery): Promise<QuarantinedRow[]> {
  const rows = await query<{ session: string; kind: RowKind; key: string }>(
    'SELECT session, kind, row_key AS "key" FROM ojas_quarantine ORDER BY session, kind, row_key',
  );
  return rows.map(nameRow);
}

async function* pagesOf<Value>(reader: RowReader, kind: RowKind, session: string): AsyncGenerator<Value[]> {
  let afterKey: SqlValue | undefined = kind === 'content' ? '' : -1;
  while (afterKey !== undefined) {
    const page: { values: Value[]; lastKey?: SqlValue } = await reader.page(
      kind,
      session,
      afterKey,
      PAGE_ROWS,
    );
    yield page.values;
    afterKey = page.lastKey;
  }
}

function isExplained({ fromSeq, toSeq }: EventGap, setAside: readonly number[]): boolean {
  return setAside.filter((seq) => seq >= fromSeq && seq <= toSeq).length > toSeq - fromSeq;
}

/** Reads every row of a session, and follows its chain from the anchor to the head. */
export async function checkSession(
  { query, session, state }: SessionScope,
  reader: RowReader,
): Promise<Pick<IntegrityReport, 'events' | 'problems'>> {
  const problems: string[] = [];
  const gaps: EventGap[] = [];
  let from = state.anchor;
  const follow = (events: HealthEvent[], head = events.at(-1) ?? from): void => {
    try {
      gaps.push(...verifyHistory({ from, events, head }));
    } catch (error) {
      problems.push(errorMessage(error));
    }
    from = head;
  };

  let events = 0;
  for await (const page of pagesOf<HealthEvent>(reader, 'event', session)) {
    follow(page);
    events += page.length;
  }
  follow([], state.head);

  const quarantined = await query<{ key: string }>(
    `SELECT row_key AS "key" FROM ojas_quarantine WHERE session = ? AND kind = 'event'`,
    [session],
  );
  const setAside = [...quarantined, ...reader.damaged].map(({ key }) => Number(key));
  for (const { fromSeq, toSeq } of gaps.filter((gap) => !isExplained(gap, setAside))) {
    problems.push(
      fromSeq === toSeq ? `Event ${fromSeq} is missing.` : `Events ${fromSeq} to ${toSeq} are missing.`,
    );
  }

  let checkpoints = 0;
  for await (const page of pagesOf(reader, 'checkpoint', session)) checkpoints += page.length;
  if (state.anchor.seq > 0 && checkpoints === 0) {
    problems.push(`No checkpoint covers the ${state.anchor.seq} events that retention removed.`);
  }
  for await (const _page of pagesOf(reader, 'content', session));
  return { events, problems: problems.map((problem) => `Session "${unescapeKey(session)}": ${problem}`) };
}
