// A worker process whose jobs never end.
import { Queues } from '@app/queue';

new Queues(process.argv[2]!).process('provisioning', () => new Promise(() => process.send!('started')), {
  concurrency: 1,
});
