import { aCluster, aDeletion, LATER, needing, REQUESTED } from '../testing/builders.js';
import { graceIsOver, ladderOf } from './ladder.js';

const retained = aDeletion({ purgeAt: LATER, startedAt: null }, { state: 'retained' });
const deleted = { state: 'deleted', closedAt: LATER } as const;
const forced = { forcedAt: LATER, retries: 2 };

it.each([
  ['retained', retained, false, 'requested', 'retention'],
  ['not yet sent', aDeletion({ startedAt: null }), false, 'requested', 'delete'],
  ['in its grace period', aDeletion(), false, 'requested delete', 'grace'],
  [
    'failing in its grace period',
    aDeletion({ retries: 1 }, needing('deletion_failing')),
    false,
    'requested delete retry',
    'grace',
  ],
  ['stuck after it', aDeletion({}, needing('no_listed_error')), true, 'requested delete grace', 'attention'],
  ['held by a finalizer', aDeletion({}, needing('foreign_finalizer')), false, 'requested delete grace', 'attention'],
  ['being forced', aDeletion(forced, { state: 'force_deleting' }), true, 'requested delete grace retry', 'force'],
  ['forced and gone', aDeletion(forced, deleted), true, 'requested delete grace retry force gone', ''],
  ['gone gracefully', aDeletion({}, deleted), false, 'requested delete grace gone', ''],
  ['not requested', aCluster(), false, '', ''],
])('places a deletion that is %s', (_name, cluster, isOverdue, done, current) => {
  const ladder = ladderOf(cluster, isOverdue);
  const having = (wanted: string) =>
    ladder
      .filter(({ status }) => status === wanted)
      .map(({ name }) => name)
      .join(' ');
  expect([having('done'), having('current')]).toEqual([done, current]);
});

it.each([
  [['grace_over'], 'done'],
  [[], 'ahead'],
])('shows the unblocks %j as %s', (unblocked, status) => {
  const ladder = ladderOf(aDeletion({ unblocked }), false);
  expect(ladder).toContainEqual(expect.objectContaining({ name: 'unblock', status }));
});

it('ends a grace period at its deadline, and never without one', () => {
  expect([REQUESTED, LATER].map((now) => graceIsOver(aDeletion(), Date.parse(now)))).toEqual([false, true]);
  expect(graceIsOver(aDeletion({ graceEndsAt: null }), Infinity)).toBe(false);
});
