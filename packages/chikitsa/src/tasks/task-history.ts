import { type KnownHealthEvent, type Reducer, RingBuffer, type TaskOutcomeRecordedDetails } from '@ojas/core';

export interface TaskRecord extends TaskOutcomeRecordedDetails {
  agentId: string;
}

/** The newest task outcomes. The log alone would not do, since traces crowd them out of memory. */
export class TaskHistory implements Reducer<TaskRecord[]> {
  readonly name = 'chikitsa.tasks';
  readonly #capacity: number;
  #tasks: RingBuffer<TaskRecord>;

  constructor(capacity: number) {
    this.#capacity = capacity;
    this.#tasks = new RingBuffer(capacity);
  }

  /** Oldest first. Every agent's, unless one is named. */
  of(agentId: string | undefined): TaskRecord[] {
    return this.#tasks.toArray().filter((task) => agentId === undefined || task.agentId === agentId);
  }

  apply({ eventType, details, agentId }: KnownHealthEvent): void {
    if (eventType === 'task_outcome_recorded') this.#tasks.push({ ...details, agentId });
  }

  snapshot(): TaskRecord[] {
    return this.#tasks.toArray();
  }

  restore(tasks: TaskRecord[]): void {
    this.#tasks = new RingBuffer(this.#capacity);
    for (const task of tasks) this.#tasks.push(task);
  }
}
