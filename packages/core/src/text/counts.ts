let whole: Intl.NumberFormat | undefined;

/** Rounded, with commas between the thousands, whatever the machine's locale. */
export function formatCount(count: number): string {
  whole ??= new Intl.NumberFormat('en', { maximumFractionDigits: 0 });
  return whole.format(count);
}

/** "1 run", "1,200 runs". For nouns whose plural adds an "s". */
export function counted(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? '' : 's'}`;
}
