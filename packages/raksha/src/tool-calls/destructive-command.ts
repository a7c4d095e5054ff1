const DESTRUCTIVE = [
  /(?:\b|(?<=\\[nt]))rm {1,4}-[\w-]{1,20}(?: {1,4}[^\s;&|\\]{1,128}){0,8} {1,4}\\?["']?(?:\/(?:etc|usr|var|bin|boot|root|(?:home|Users)(?:\/[\w.-]{1,32})?)?|~|\$HOME|\$\{HOME\})\/?\*?(?=[\s"';&|\\]|$)/,
  /(?:curl|wget) [^|\n]{1,300}\| {0,4}(?:sudo {1,4})?(?:ba|z)?sh\b/,
  /mkfs(?:\.\w{1,8})? |dd [^\n]{0,100}of=\/dev\/(?:sd|nvme|disk|[vx]v?d)/,
  /drop {1,4}(?:database|schema|table) |truncate {1,4}table |delete {1,4}from {1,4}[\w.]{1,128} ?(?:[;"]|$)/i,
];

/** A safety net for the best-known ways to lose a machine or its data. It is no sandbox. */
export function isDestructive(argumentText: string): boolean {
  // A command may come as a list of words: `["rm","-rf","/"]`.
  const command = argumentText.replace(/","(?![\w-]{1,64}":)/g, ' ');
  return DESTRUCTIVE.some((pattern) => pattern.test(command));
}
