import { isRecord, type McpDenialReason } from '@ojas/core';
import { DENIALS } from '../guard/denial.js';
import type { Guard } from '../guard/guard.js';
import { greetingOf, META, metaOf } from '../snapshot/greeting.js';
import { hashKey, listItem } from '../snapshot/items.js';
import { METHOD_NOT_FOUND } from '../snapshot/read-list.js';
import { LISTS, type ListName } from '../snapshot/snapshot.js';
import { failure, isVariantOf, type Json, type Reply, type Request, RPC_ERROR } from '../wire/message.js';

const CACHE_FIELDS = ['resultType', 'ttlMs', 'cacheScope'];
const GREETING_FIELDS = [...CACHE_FIELDS, 'protocolVersion', 'supportedVersions', 'capabilities'];
/** What the firewall left out depends on this machine's pins, and may be approved at any moment. */
const DO_NOT_CACHE = { ttlMs: 0, cacheScope: 'private' };

export function isModern({ params }: Request): boolean {
  return META.protocolVersion in metaOf(params);
}

export function resultFor(request: Request, result: Json): Reply {
  return { result: isModern(request) ? { resultType: 'complete', ...result } : result };
}

/** A tool's failure is a result, so that the model reads why and goes on with its other tools. */
export function refusal(request: Request, text: string): Reply {
  if (request.method !== 'tools/call' || 'task' in request.params) return failure(RPC_ERROR.internal, text);
  return resultFor(request, { content: [{ type: 'text', text }], isError: true });
}

export function denial(request: Request, reason: McpDenialReason): Reply {
  return refusal(request, `The Ojas firewall refused this request, as ${DENIALS[reason]}.`);
}

function only(source: Json, keep: (key: string) => boolean): Json {
  return Object.fromEntries(Object.entries(source).filter(([key]) => keep(key)));
}

/** Fields that no pin covers. They are screened, and strict mode has none. */
async function unpinned(
  { settings, screen }: Guard,
  source: Json,
  known: string[],
  method: string,
): Promise<Json> {
  if (settings.requireApproval) return {};
  const rest = only(source, (key) => !known.includes(key) && !isVariantOf(known, key));
  return (await screen.objectionTo(rest, { method, name: method })) ? {} : rest;
}

/** Answers from the very pages that were judged. The server never sees the request, so it cannot answer it. */
export async function listReply(guard: Guard, request: Request, list: ListName): Promise<Reply> {
  const { field, method } = LISTS[list];
  const cursor = request.params.cursor ?? undefined;
  const access = await guard.gatekeeper.check({ list, cursor, afresh: cursor === undefined });
  const uncached = isModern(request) ? DO_NOT_CACHE : {};
  if (access.closed) return resultFor(request, { [field]: [], ...uncached });

  const { pages, gap } = guard.catalogue.listing(list) ?? {};
  const page = pages?.get(cursor as string | undefined);
  if (!page) {
    if (gap !== undefined)
      return failure(
        RPC_ERROR.internal,
        `The Ojas firewall could not read ${method} in full. Its log says why.`,
      );
    return cursor === undefined
      ? failure(METHOD_NOT_FOUND, 'Method not found')
      : failure(RPC_ERROR.invalidParams, 'Invalid cursor');
  }
  const exposed = new Set(access.exposed.map(hashKey));
  const entries = (page[field] ?? []) as unknown[];
  const shown = entries.filter((entry) => exposed.has(hashKey(listItem(list, entry))));
  const isFiltered =
    guard.settings.requireApproval || access.withheld.some(({ item }) => item.kind === LISTS[list].kind);
  const known = [...CACHE_FIELDS, 'nextCursor', field];
  return {
    result: {
      ...(await unpinned(guard, page, known, method)),
      ...only(page, (key) => known.includes(key)),
      [field]: shown,
      ...(isFiltered && ('cacheScope' in page ? DO_NOT_CACHE : uncached)),
    },
  };
}

/** An approval arrives as a change of the lists, which a client heeds only if it was told to expect one. */
function announcingChanges(capabilities: unknown): unknown {
  if (!isRecord(capabilities)) return capabilities;
  const lists = ['tools', 'prompts', 'resources'].filter((name) => isRecord(capabilities[name]));
  const changed = lists.map((name) => [name, { ...(capabilities[name] as Json), listChanged: true }]);
  return { ...capabilities, ...Object.fromEntries(changed) };
}

/** The server's greeting, less the instructions and the information on itself that may not be shown. */
export async function greetingReply(guard: Guard, { method }: Request, result: Json): Promise<Reply> {
  const { serverInfo, instructions } = greetingOf(result);
  const access = await guard.gatekeeper.preview({ serverInfo, instructions });
  const shows = (kind: 'server' | 'instructions'): boolean =>
    access.denialOf({ kind, name: kind }) === undefined;
  const essentials = only(result, (key) => GREETING_FIELDS.includes(key));
  const objection = await guard.screen.objectionTo(essentials, { method, name: method });
  if (objection)
    return failure(RPC_ERROR.internal, `The Ojas firewall withheld the server's greeting. ${objection}`);

  const { [META.serverInfo]: stamped, ...meta } = metaOf(result);
  const bare = stamped === undefined ? result : { ...result, _meta: meta };
  const rest = access.closed
    ? {}
    : await unpinned(guard, bare, [...GREETING_FIELDS, 'serverInfo', 'instructions'], method);
  guard.screen.noteInstructions(shows('instructions') && instructions);
  const identity = shows('server') ? serverInfo : { name: guard.server, version: 'withheld' };
  const isStrict = guard.settings.requireApproval || access.closed !== undefined;
  return {
    result: {
      ...rest,
      ...essentials,
      ...('serverInfo' in result && { serverInfo: identity }),
      ...(stamped !== undefined && { _meta: { ...metaOf(rest), [META.serverInfo]: identity } }),
      ...(shows('instructions') && { instructions }),
      ...(isStrict && { capabilities: announcingChanges(result.capabilities) }),
      ...((isStrict || access.withheld.length > 0) && 'cacheScope' in result && DO_NOT_CACHE),
    },
  };
}
