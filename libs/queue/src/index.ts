export type { JobHandler, JobResult } from './consumer.js';
export { QueueModule } from './queue.module.js';
export { type QueueCounts, Queues } from './queues.js';
export { type QueueName, queueNames, type Subject, type WakeUp } from './wake-up.js';
