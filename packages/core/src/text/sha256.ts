/** node:crypto is loaded on first use: it takes a twentieth of a cold start that may never need it. */
let hash: typeof import('node:crypto').hash | undefined;

/** The SHA-256 of a text's UTF-8 bytes. */
export function sha256(text: string, encoding: 'hex' | 'base64url' = 'hex'): string {
  hash ??= process.getBuiltinModule('node:crypto').hash;
  return hash('sha256', text, encoding);
}
