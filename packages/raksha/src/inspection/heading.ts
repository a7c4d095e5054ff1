import type { ContextItem } from '@ojas/core';

/** What a model reads beside an item's content: its title, and its source if that is prose and not a name or URL. */
export function headingOf({ title, source }: ContextItem): string {
  return [source !== undefined && /\s/.test(source) && source, title].filter(Boolean).join('\n');
}
