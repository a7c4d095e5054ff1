export interface NidraEvents {}
