export type { Scan, ScoredWindow } from './scan.js';
export { scanSeam } from './scan-seam.js';
export { scanText } from './scan-text.js';
export { scanTool } from './tools/scan-tool.js';
