import { EventLog } from './event-log.js';

export const note = (details: object = {}, extra = {}) => ({
  eventType: 'note',
  detectedBy: 'test',
  agentId: 'a',
  details,
  ...extra,
});

export function logOf(count: number, ...args: ConstructorParameters<typeof EventLog>) {
  const log = new EventLog(...args);
  for (let index = 0; index < count; index++) log.append(note({ index }));
  return log;
}

export const throughJson = (value: unknown) => JSON.parse(JSON.stringify(value));
