export type { Scan, ScoredWindow } from './scan.js';
export { scanSeam, scanText, scanTool } from './scan-text.js';
