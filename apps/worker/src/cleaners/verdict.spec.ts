import { verdictOn } from './verdict.js';

const now = '2030-01-01T12:00:00.000Z';
const paused = (scope: string) => ({ pauses: [{ id: 'p', scope, budget: null }] });
const held = { cluster: { state: 'deleting', deletion: {}, hold: true } };

it.each<[string, any, string]>([
  ['goes ahead', {}, 'go'],
  ['waits for a hold', held, 'wait'],
  ['waits for a pause of all', paused('all'), 'wait'],
  ['helps a deletion end during a pause of deletions', paused('deletions'), 'go'],
  ['lets a dry run through a hold', { ...held, run: { dryRun: true } }, 'go'],
  ['lets a Scan through a pause', { ...paused('all'), action: 'Scan' }, 'go'],
  ['ends with the cluster, even in a pause', { ...paused('all'), cluster: { state: 'released' } }, 'cluster_gone'],
  ['survives two lost workers', { run: { crashes: 2 } }, 'go'],
  ['but not three', { run: { crashes: 3 } }, 'worker_lost'],
  ['starts at its deadline', { run: { startBy: new Date(now) } }, 'go'],
  ['but not after', { run: { startBy: new Date(Date.parse(now) - 1) } }, 'deadline_missed'],
  ['keeps house in a ready cluster', { run: { trigger: 'schedule' } }, 'go'],
  ['but not once it hibernates', { run: { trigger: 'schedule' }, cluster: { state: 'hibernating' } }, 'not_wanted'],
  ['nor once the policy has dropped it', { run: { trigger: 'schedule', cleaner: 'dropped' } }, 'not_wanted'],
])('%s', (_name, { run, cluster, pauses = [], action = 'Delete' }, expected) => {
  const verdict = verdictOn(
    { trigger: 'manual', cleaner: 'tidy', crashes: 0, createdAt: now, ...run },
    { manifest: { spec: { action } } } as any,
    {
      cluster: { state: 'ready', shoot: {}, deletion: null, ...cluster },
      policy: { housekeeping: ['tidy'] },
      pauses,
      moment: { now },
    } as any,
  );
  expect(verdict.action === 'fail' ? verdict.code : verdict.action).toBe(expected);
});
