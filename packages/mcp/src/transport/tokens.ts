import { hash, timingSafeEqual } from 'node:crypto';
import { OjasError } from '@ojas/core';
import * as z from 'zod';
import { type Access, idSchema, TOOLSETS, type Toolset } from '../calls/access.js';

const MIN_TOKEN_CHARS = 32;
const TOKEN = new RegExp(`^[\\w.~+/=-]{${MIN_TOKEN_CHARS},}$`);

const tokenSchema = z.strictObject({
  /** Names the client in audit records and errors. */
  name: idSchema,
  token: z
    .string()
    .regex(TOKEN, { error: `must be ${MIN_TOKEN_CHARS} or more characters of hex or base64` })
    .optional(),
  /** The token's digest, in place of the token, so that the settings hold no secret. */
  sha256: z
    .string()
    .regex(/^[\da-f]{64}$/i, { error: 'must be 64 hex digits' })
    .optional(),
  agentIds: z.union([z.literal('*'), z.array(idSchema).min(1)], { error: 'must be a list of ids, or "*"' }),
  /** The server's own by default, without `operator`. */
  toolsets: z.array(z.enum(TOOLSETS)).min(1).optional(),
});
export type HttpToken = z.input<typeof tokenSchema>;

interface KnownToken {
  digest: Buffer;
  access: Access & { name: string };
}

function invalid(index: number, problem: string): OjasError {
  return new OjasError('INVALID_SETTING', `HTTP token ${index + 1}: ${problem}.`);
}

/** Not `parseSettings`, whose errors quote what they were given. */
function parseToken(given: unknown, index: number, offered: readonly Toolset[]): KnownToken {
  const parsed = tokenSchema.safeParse(given, {
    error: ({ code }) =>
      code === 'unrecognized_keys' ? `takes only ${Object.keys(tokenSchema.shape).join(', ')}` : undefined,
  });
  if (!parsed.success) {
    const problems = parsed.error.issues.map(({ path, message }) => `${path.join('.')} ${message}`.trim());
    throw invalid(index, problems.join('; '));
  }
  const { name, token, sha256, agentIds } = parsed.data;
  const { toolsets = offered.filter((toolset) => toolset !== 'operator') } = parsed.data;
  if ((token === undefined) === (sha256 === undefined)) throw invalid(index, 'give either token or sha256');
  const missing = toolsets.find((toolset) => !offered.includes(toolset));
  if (missing)
    throw invalid(index, `the toolset "${missing}" is off on this server. Turn it on, or remove it`);
  return {
    digest: Buffer.from(sha256 ?? hash('sha256', token as string, 'hex'), 'hex'),
    access: { name, toolsets, agentIds: agentIds === '*' ? undefined : agentIds },
  };
}

/** The bearer tokens that a server accepts. It keeps only their digests. */
export class Tokens {
  readonly #known: KnownToken[];

  constructor(tokens: unknown, offered: readonly Toolset[]) {
    if (!Array.isArray(tokens) || tokens.length === 0) {
      throw new OjasError('INVALID_SETTING', 'HTTP needs authentication. Give a list of at least one token.');
    }
    this.#known = tokens.map((token, index) => parseToken(token, index, offered));
    for (const [index, { digest, access }] of this.#known.entries()) {
      const first = this.#known.findIndex(
        (other) => other.digest.equals(digest) || other.access.name === access.name,
      );
      if (first < index) throw invalid(index, `its name or its secret repeats that of token ${first + 1}`);
    }
  }

  /** Digests have one length and all are compared, so the time taken says nothing of any token. */
  find(authorization: string | undefined): KnownToken['access'] | undefined {
    const presented = /^Bearer +(\S+)$/i.exec(authorization ?? '')?.[1];
    if (presented === undefined) return undefined;
    const digest = hash('sha256', presented, 'buffer');
    return this.#known.filter((known) => timingSafeEqual(known.digest, digest))[0]?.access;
  }
}
