import { OjasMcpServer } from '@ojas/mcp';
import { readConfig } from './config/read-config.js';
import { warn } from './terminal/output.js';

export function serve(options: { config?: string }): void {
  new OjasMcpServer({ runtime: readConfig(options.config) }).serveStdio({
    onError: (error) => warn(error.message),
  });
}
