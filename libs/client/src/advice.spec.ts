import { type Cluster, standstillOf } from './index.js';

const FORCED = '2030-01-01T12:00:00.000Z';

it.each([
  [null, null, 'Waiting for Gardener'],
  [null, FORCED, 'Waiting for Gardener'],
  ['force_failed', FORCED, 'Waiting for a person'],
  ['approval_needed', null, 'Force waits for a person'],
  ['no_progress', null, 'No force is coming'],
])('words a deletion with no next step, the attention %s and the force %s', (reason, forcedAt, words) => {
  expect(standstillOf({ attention: reason && { reason }, deletion: { forcedAt } } as Cluster)).toBe(words);
});
