export { type Access, TOOLSETS, type Toolset } from './calls/access.js';
export type { AuditRecord } from './calls/audit.js';
export { OjasMcpServer, type StdioHandle } from './ojas-mcp-server.js';
export type { OjasMcpServerOptions, OjasMcpServerPolicy } from './policy.js';
export type { HttpPolicy } from './transport/http-policy.js';
export type { HttpHandle } from './transport/http-server.js';
export type { HttpToken } from './transport/tokens.js';
