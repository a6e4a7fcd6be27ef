export type { JobHandler } from './consumer.js';
export { QueueModule } from './queue.module.js';
export { type QueueCounts, type QueueName, queueNames, Queues } from './queues.js';
