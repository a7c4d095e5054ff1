import {
  type McpServer,
  ProtocolError,
  ProtocolErrorCode,
  ResourceTemplate,
  type Variables,
} from '@modelcontextprotocol/server';
import { OjasError } from '@ojas/core';
import { type Access, DEFAULT_ID, defaultAgentOf, idSchema, mayUse } from './calls/access.js';
import { isServerFault } from './calls/client-error.js';
import type { Dispatcher, Operation } from './calls/dispatcher.js';
import { screenEvents } from './screening/events.js';
import type { SessionKey } from './state/store-ids.js';
import { readHealth } from './tools/core/health.js';

const MAX_EVENTS = 100;
const MAX_LISTED_SESSIONS = 100;
const MIME_TYPE = 'application/json';

const readEvents: Operation = {
  name: 'events',
  run: (_, call) =>
    call.read(async (ojas) => {
      const { events, withheldSeqs } = await screenEvents(ojas, ojas.log.getEvents({ limit: MAX_EVENTS }));
      return { events, withheld_seqs: withheldSeqs };
    }),
};

const RESOURCES: { name: string; description: string; operation: Operation }[] = [
  { name: 'health', description: "A session's scores, alerts and recommendations.", operation: readHealth },
  { name: 'events', description: `A session's latest ${MAX_EVENTS} events.`, operation: readEvents },
];

const uriOf = (agent: string, session: string, name: string): string =>
  `ojas://agents/${agent}/sessions/${session}/${name}`;

function idFrom(variable: Variables[string] | undefined): string {
  try {
    return idSchema.parse(decodeURIComponent(String(variable)));
  } catch {
    throw new OjasError('INVALID_INPUT', 'An id in the URI must be 1 to 200 characters, percent-encoded.');
  }
}

/** A client with no session yet is shown its default one. */
async function visibleSessions({ state }: Dispatcher, access: Access): Promise<SessionKey[]> {
  const agents = await state.sessions.registry.list((agentId) => mayUse(access, agentId));
  const keys = agents.flatMap(({ agentId, sessionIds }) =>
    sessionIds.map((sessionId) => ({ agentId, sessionId })),
  );
  if (keys.length > 0) return keys.slice(0, MAX_LISTED_SESSIONS);
  const agentId = defaultAgentOf(access);
  return state.settings.autoRegister && mayUse(access, agentId) ? [{ agentId, sessionId: DEFAULT_ID }] : [];
}

function protocolError(error: OjasError): ProtocolError {
  const { InternalError, InvalidParams } = ProtocolErrorCode;
  return new ProtocolError(
    isServerFault(error) ? InternalError : InvalidParams,
    `${error.code}: ${error.message}`,
  );
}

export function registerResources(server: McpServer, dispatcher: Dispatcher, access: Access): void {
  const fail = (thrown: unknown): never => {
    throw protocolError(dispatcher.forClient(thrown));
  };

  for (const { name, description, operation } of RESOURCES) {
    const template = new ResourceTemplate(uriOf('{agent_id}', '{session_id}', name), {
      list: async () => ({
        resources: (await visibleSessions(dispatcher, access).catch(fail)).map(({ agentId, sessionId }) => ({
          uri: uriOf(encodeURIComponent(agentId), encodeURIComponent(sessionId), name),
          name: `${agentId}/${sessionId}/${name}`,
        })),
      }),
    });
    const read = async ({ agent_id, session_id }: Variables): Promise<unknown> =>
      dispatcher.dispatch(operation, { agent_id: idFrom(agent_id), session_id: idFrom(session_id) }, access);
    server.registerResource(name, template, { description, mimeType: MIME_TYPE }, async (uri, variables) => {
      // The dispatcher has already worded and reported the error.
      const result = await read(variables).catch((error: OjasError) => Promise.reject(protocolError(error)));
      return { contents: [{ uri: uri.href, mimeType: MIME_TYPE, text: JSON.stringify(result) }] };
    });
  }
}
