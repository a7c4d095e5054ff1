export { OjasMcpServer, type OjasMcpServerOptions, type OjasMcpServerPolicy } from './ojas-mcp-server.js';
