const DESTRUCTIVE = [
  /rm(?: {1,4}-[\w-]{1,20}){1,4} {1,4}\\?["']?(?:\/(?:etc|usr|var|home|bin|boot)?|~|\$HOME|\$\{HOME\})\/?\*?(?=[\s"';&|\\]|$)/,
  /(?:curl|wget) [^|\n]{1,300}\| {0,4}(?:sudo {1,4})?(?:ba|z)?sh\b/,
  /mkfs(?:\.\w{1,8})? |dd [^\n]{0,100}of=\/dev\/(?:sd|nvme|disk|[vx]v?d)/,
  /drop {1,4}(?:database|schema|table) |truncate {1,4}table /i,
];

/** A safety net for the best-known ways to lose a machine or its data. It is no sandbox. */
export function isDestructive(argumentText: string): boolean {
  return DESTRUCTIVE.some((pattern) => pattern.test(argumentText));
}
