import { errorMessage, OjasError, counted } from '@ojas/core';
import {
  describeChanges,
  describeItem,
  describeLaunch,
  diffRecords,
  findDangerousCombination,
  firewallPolicySchema,
  type Pin,
  type PinStatus,
  type Sighting,
  type SnapshotChange,
  type SnapshotRecord,
  statusOf,
} from '@ojas/firewall/proxy';
import { loadConfig, readSection } from '../config/config-file.js';
import { EXIT, type ExitCode } from '../exit-code.js';
import { print } from '../terminal/output.js';
import { printable } from '../terminal/printable.js';
import { openPins, type PinState, type PinsOptions } from './pin-state.js';
import { findingLines, shortHash } from './review-lines.js';

interface ServerStatus extends Pick<Sighting, 'gaps' | 'findings'> {
  server: string;
  status: PinStatus | 'unpinned' | 'corrupt';
  problem?: string;
  pinnedHash?: string;
  /** As last seen, or else as pinned. */
  snapshot?: SnapshotRecord;
  blocked: boolean;
  changes: SnapshotChange[];
}

function statusFor(server: string, { store }: PinState, locked: Pin | undefined): ServerStatus {
  try {
    const stored = store.read(server);
    const seen = store.lastSeen(server);
    const changesFrom = (pin?: Pin): SnapshotChange[] =>
      pin && seen ? diffRecords(pin.snapshot, seen.snapshot) : [];
    // As in the proxy, a revocation anywhere counts, and a lock file overrules an automatic pin.
    const isCurrent = stored && statusOf(stored) === 'approved' && changesFrom(stored).length === 0;
    const pin = !locked?.revoked && (stored?.revoked || isCurrent) ? stored : (locked ?? stored);
    return {
      server,
      status: pin ? statusOf(pin) : 'unpinned',
      pinnedHash: pin?.snapshot.hash,
      snapshot: (seen ?? pin)?.snapshot,
      blocked: seen?.action === 'block',
      changes: changesFrom(pin),
      gaps: seen?.gaps ?? [],
      findings: seen?.findings ?? [],
    };
  } catch (error) {
    return {
      server,
      status: 'corrupt',
      problem: errorMessage(error),
      blocked: true,
      changes: [],
      gaps: [],
      findings: [],
    };
  }
}

function linesOf(entry: ServerStatus, inFull: boolean): string[] {
  const { server, status, problem, snapshot, changes } = entry;
  const tools = snapshot?.items.filter(({ kind }) => kind === 'tool').length ?? 0;
  const facts = snapshot ? `, ${counted(tools, 'tool')}, snapshot ${shortHash(snapshot.hash)}` : '';
  const details = [
    ...(snapshot ? [describeLaunch(snapshot.launch)] : []),
    ...(problem ? [problem] : []),
    ...findingLines(entry),
    ...describeChanges(changes),
    ...(inFull && snapshot ? snapshot.items.map((item) => `${item.hash} ${describeItem(item)}`) : []),
  ];
  const heading = `${server}: ${status}${changes.length > 0 ? ', and differs from its pin' : ''}${facts}`;
  return [heading, ...details.map((line) => `  ${line}`)];
}

function exitCodeOf(servers: readonly ServerStatus[]): ExitCode {
  if (servers.some(({ status }) => status === 'corrupt')) return EXIT.badInput;
  const needsReview = servers.some(
    ({ status, blocked, changes }) => status === 'unpinned' || blocked || changes.length > 0,
  );
  return needsReview ? EXIT.findings : EXIT.ok;
}

export function showStatus(
  id: string | undefined,
  options: PinsOptions & { json?: boolean; config?: string },
): ExitCode {
  const policy = readSection(loadConfig(options.config), 'firewall', firewallPolicySchema);
  const state = openPins(options);
  const locked = state.lock?.read();
  if (state.lock && !locked) throw new OjasError('NOT_FOUND', `There is no lock file ${state.lock.path}.`);
  const known = [...new Set([...state.store.servers(), ...(locked?.keys() ?? [])])].sort();
  if (id !== undefined && !known.includes(id)) {
    throw new OjasError(
      'NOT_FOUND',
      `No server "${id}" has been seen. Known servers: ${known.join(', ') || 'none'}.`,
    );
  }

  const servers = (id === undefined ? known : [id]).map((server) =>
    statusFor(server, state, locked?.get(server)),
  );
  const live = servers.flatMap(({ server, status, snapshot }) =>
    status !== 'revoked' && snapshot ? { server, items: snapshot.items } : [],
  );
  const combination = findDangerousCombination(live, policy) ?? null;
  const lines = options.json
    ? JSON.stringify({ servers, combination }, null, 2).split('\n')
    : [
        ...servers.flatMap((entry) => linesOf(entry, id !== undefined)),
        ...(servers.length === 0
          ? ['No server has been seen yet. "ojas wrap" pins one when a host first uses it.']
          : []),
        ...(combination ? [`Dangerous combination (${combination.status}): ${combination.message}`] : []),
      ];
  print(lines.map(printable).join('\n'));
  return exitCodeOf(servers);
}
