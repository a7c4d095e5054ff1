export interface AnswerEvents {}
