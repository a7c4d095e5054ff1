export interface VyayamEvents {}
