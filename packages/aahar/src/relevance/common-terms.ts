export function isCommonTerm(_stem: string): boolean {
  return false;
}
