import { stem } from '@ojas/core';

export function wordSet(list: string): ReadonlySet<string> {
  return new Set(list.trim().split(/\s+/));
}

export function stemSet(list: string): ReadonlySet<string> {
  return new Set(list.trim().split(/\s+/).map(stem));
}
