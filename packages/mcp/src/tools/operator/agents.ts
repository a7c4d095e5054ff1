import { OjasError } from '@ojas/core';
import * as z from 'zod';
import { idSchema, mayUse } from '../../calls/access.js';
import { agentPolicySchema, settingNames } from '../../state/agent-policy.js';
import { agentArguments, defineTool } from '../define-tool.js';

const MAX_LISTED_SESSIONS = 1000;

/** A call that can delete must name its target. */
const namedAgent = agentArguments.extend({ agent_id: idSchema });

export const registerAgent = defineTool({
  name: 'ojas_register_agent',
  title: 'Register an agent',
  description: 'Registers an agent with its own policy. Replacing one deletes all its sessions.',
  effect: 'destroys',
  input: namedAgent.extend({
    policy: agentPolicySchema.default({}),
    replace_existing: z.boolean().default(false),
  }),
  output: z.object({ agent_id: z.string(), replaced: z.boolean() }),
  audit: {
    operation: 'register_agent',
    args: ({ policy, replace_existing }) => ({ settings: settingNames(policy), replace_existing }),
    result: ({ replaced }) => ({ registered: true, replaced }),
  },
  async run({ agent_id, policy, replace_existing }, { server: { sessions, settings } }) {
    sessions.checkPolicy(policy);
    if (await sessions.registry.addAgent(agent_id, policy)) return { agent_id, replaced: false };
    if (!replace_existing || !settings.allowReplaceExisting) {
      const remedy = settings.allowReplaceExisting
        ? 'Pass replace_existing to erase it and start again'
        : 'This server does not allow replacing one (OJAS_ALLOW_REPLACE_EXISTING)';
      throw new OjasError(
        'AGENT_EXISTS',
        `That agent exists. ${remedy}; ojas_set_policy changes its policy.`,
      );
    }
    await sessions.clearAgent(agent_id);
    await sessions.registry.setPolicy(agent_id, policy);
    return { agent_id, replaced: true };
  },
});

export const setPolicy = defineTool({
  name: 'ojas_set_policy',
  title: "Set an agent's policy",
  description:
    "Replaces an agent's whole policy, in all its sessions from their next call. Their state is kept.",
  effect: 'destroys',
  input: agentArguments.extend({ policy: agentPolicySchema }),
  output: z.object({ agent_id: z.string(), settings: z.array(z.string()) }),
  audit: {
    operation: 'set_policy',
    args: ({ policy }) => ({ settings: settingNames(policy) }),
    result: () => ({ changed: true }),
  },
  async run({ policy }, { server: { sessions }, key: { agentId } }) {
    sessions.checkPolicy(policy);
    await sessions.registry.setPolicy(agentId, policy);
    return { agent_id: agentId, settings: settingNames(policy) };
  },
});

export const listAgents = defineTool({
  name: 'ojas_list_agents',
  title: 'List agents',
  description: 'Lists the agents that this client may use, with their policies and sessions.',
  effect: 'reads',
  spansAgents: true,
  input: z.strictObject({}),
  output: z.object({
    agents: z.array(
      z.object({
        agent_id: z.string(),
        policy: z.record(z.string(), z.unknown()),
        sessions: z.number(),
        session_ids: z.array(z.string()),
      }),
    ),
  }),
  async run(_, { server, access }) {
    const agents = await server.sessions.registry.list((agentId) => mayUse(access, agentId));
    return {
      agents: agents.map(({ agentId, policy, sessionIds }) => ({
        agent_id: agentId,
        policy,
        sessions: sessionIds.length,
        session_ids: sessionIds.slice(0, MAX_LISTED_SESSIONS),
      })),
    };
  },
});

export const deleteSession = defineTool({
  name: 'ojas_delete_session',
  title: 'Delete a session',
  description: 'Deletes a session for good, with its events, memories and quarantine.',
  effect: 'destroys',
  input: namedAgent.extend({ session_id: idSchema }),
  output: z.object({ deleted: z.boolean() }),
  audit: { operation: 'delete_session', result: (result) => result },
  run: async (_, { server, key }) => ({ deleted: await server.sessions.deleteSession(key) }),
});

export const removeAgent = defineTool({
  name: 'ojas_remove_agent',
  title: 'Remove an agent',
  description: 'Deletes an agent for good, with its policy and all its sessions.',
  effect: 'destroys',
  input: namedAgent,
  output: z.object({ removed: z.boolean(), sessions_deleted: z.number() }),
  audit: { operation: 'remove_agent', result: (result) => result },
  async run({ agent_id }, { server: { sessions } }) {
    const deleted = await sessions.clearAgent(agent_id);
    return { removed: await sessions.registry.removeAgent(agent_id), sessions_deleted: deleted };
  },
});
