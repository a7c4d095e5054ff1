export interface TraceCost {}

export interface AgniEvents {}
