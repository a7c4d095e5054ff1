export interface RakshaEvents {}
