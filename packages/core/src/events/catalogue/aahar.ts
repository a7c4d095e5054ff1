export interface AaharEvents {}
