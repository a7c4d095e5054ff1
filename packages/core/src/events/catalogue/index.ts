import type { AaharEvents } from './aahar.js';
import type { AgniEvents } from './agni.js';
import type { ChikitsaEvents } from './chikitsa.js';
import type { CoreEvents } from './core.js';
import type { PulseEvents } from './pulse.js';
import type { RakshaEvents } from './raksha.js';

export type * from './aahar.js';
export type * from './agni.js';
export type * from './chikitsa.js';
export type * from './core.js';
export type * from './pulse.js';
export type * from './raksha.js';

/** Each event type that Ojas writes, with its details. These are stored, so fields are only ever added. */
export interface EventCatalogue
  extends AaharEvents,
    AgniEvents,
    ChikitsaEvents,
    CoreEvents,
    PulseEvents,
    RakshaEvents {}

export type KnownHealthEventType = keyof EventCatalogue;
