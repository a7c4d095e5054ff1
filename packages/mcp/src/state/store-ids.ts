export interface SessionKey {
  agentId: string;
  sessionId: string;
}

/** Escapes the separator, so that no two keys share an id. */
const part = (id: string): string => id.replaceAll('%', '%25').replaceAll('/', '%2F');

/** Where the server keeps each thing in the store. These are stored, so they never change. */
export const storeIds = {
  registry: 'mcp/registry',
  session: ({ agentId, sessionId }: SessionKey): string => `mcp/session/${part(agentId)}/${part(sessionId)}`,
  scenarios: ({ agentId, sessionId }: SessionKey): string =>
    `mcp/scenarios/${part(agentId)}/${part(sessionId)}`,
  routing: (agentId: string): string => `mcp/routing/${part(agentId)}`,
};
