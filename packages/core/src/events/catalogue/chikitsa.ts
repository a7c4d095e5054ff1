export interface ChikitsaEvents {}
