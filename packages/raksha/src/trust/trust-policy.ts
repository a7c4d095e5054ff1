import { domainToASCII } from 'node:url';
import * as z from 'zod';
import { matchesOnSameHost, matchesWildcard } from './wildcard.js';

const TRUST_LEVELS = ['trusted', 'standard', 'untrusted', 'blocked'] as const;
export type TrustLevel = (typeof TRUST_LEVELS)[number];

/** A caller's own `trust` below this makes a source untrusted. A high one grants nothing. */
const LOW_TRUST = 0.3;
const DOMAIN = /^[\p{L}\p{M}\p{N}_-][\p{L}\p{M}\p{N}_.-]*$/u;
const BARE_HOST = /^[^\s/:@]{1,253}(?::\d{1,5})?(?:[/?#]|$)/;

export const trustPolicySchema = z
  .strictObject({
    /** A source's whole name, in which `*` stands for anything. */
    source: z.string().min(1).optional(),
    /** Matches URLs on this host or its subdomains. */
    domain: z
      .string()
      .refine((domain) => DOMAIN.test(domain) && domainToASCII(domain) !== '', {
        error: 'must be a bare host name, such as "example.com"',
      })
      .optional(),
    level: z.enum(TRUST_LEVELS),
  })
  .refine(({ source, domain }) => (source === undefined) !== (domain === undefined), {
    error: 'must have either a source or a domain',
  });
export type TrustPolicy = z.input<typeof trustPolicySchema>;

/** Where a text came from, as far as the caller knows. */
export interface Origin {
  source?: string;
  trust?: number;
}

function withoutRootDot(host: string): string {
  return host.endsWith('.') ? host.slice(0, -1) : host;
}

/** Parsed as a browser would, so that `https://good.example@evil.example` is not taken for the first. */
function isOnDomain(source: string, domain: string): boolean {
  const bare = source.replace(/^\/\//, '');
  const url = BARE_HOST.test(bare) ? `https://${bare}` : source;
  if (!URL.canParse(url)) return false;
  const host = withoutRootDot(new URL(url).hostname.toLowerCase());
  return `.${host}`.endsWith(`.${withoutRootDot(domainToASCII(domain))}`);
}

function covers(policy: TrustPolicy, source: string): boolean {
  if (policy.domain !== undefined) return isOnDomain(source, policy.domain);
  return (policy.level === 'trusted' ? matchesOnSameHost : matchesWildcard)(policy.source ?? '', source);
}

export function trustLevelOf(policies: readonly TrustPolicy[], { source, trust = 1 }: Origin): TrustLevel {
  const level = policies.find((policy) => covers(policy, source ?? ''))?.level ?? 'standard';
  return level !== 'blocked' && trust < LOW_TRUST ? 'untrusted' : level;
}
