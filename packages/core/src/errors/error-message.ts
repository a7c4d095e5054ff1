/** A message for anything that was thrown. Never throws itself, whatever a plug-in handed over. */
export function errorMessage(thrown: unknown): string {
  try {
    return String(thrown instanceof Error ? thrown.message : thrown);
  } catch {
    return 'an unreadable error';
  }
}
