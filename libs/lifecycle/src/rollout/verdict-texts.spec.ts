import {
  CANCELLED,
  changeObstacle,
  UNCHANGED,
  verdictAtStart,
  verdictOfOperation,
  verdictOfRefusal,
  verdictOfSuperseded,
} from './verdicts.js';

const error = { code: 'ERR', message: 'It broke.' };
const after = { plan: 'small', planRevision: 2, expiresAt: null, updatedAt: '2030', spec: {}, work: {}, shoot: null };
const at = (state, operation = null) => ({ state, operation, deletion: null });

it.each([
  ['unchanged', () => UNCHANGED, 'skipped', 'unchanged', 'already'],
  ['cancelled', () => CANCELLED, 'skipped', 'cancelled', 'was cancelled'],
  [
    'on another plan',
    () => changeObstacle(after, { plan: 'large', planRevision: 2 }),
    'skipped',
    'plan_changed',
    'another rollout',
  ],
  [
    'on another revision',
    () => changeObstacle(after, { plan: 'small', planRevision: 1 }),
    'skipped',
    'plan_changed',
    'another rollout',
  ],
  ['expired just now', () => changeObstacle({ ...after, expiresAt: '2030' }), 'skipped', 'would_delete', 'expired'],
  ['being changed', () => verdictAtStart(at('updating', { status: 'running' })), 'running', null, null],
  ['changed without the garden', () => verdictAtStart(at('ready')), 'succeeded', null, null],
  ['retried', () => verdictOfOperation({ status: 'running', error }), 'running', 'ERR', 'It broke.'],
  ['failed without a cause', () => verdictOfOperation({ status: 'failed', error: null }), 'failed', 'failed', null],
  ['released', () => verdictOfSuperseded(at('released'), null), 'skipped', 'released', 'has been released'],
  ['given up', () => verdictOfSuperseded(at('failed'), null), 'failed', 'gardener_failed', 'given up'],
  ['hibernated later', () => verdictOfSuperseded(at('hibernated'), null), 'succeeded', null, null],
  ['busy', () => verdictOfRefusal({ ...error, code: 'invalid_state' }), 'waiting', 'busy', 'It broke.'],
  ['refused', () => verdictOfRefusal(error), 'failed', 'ERR', 'It broke.'],
])('tells an operator about a cluster that is %s', (_case, verdict, status, reason, text) => {
  expect(verdict()).toEqual({ status, reason, message: text && expect.stringContaining(text) });
});

it('lets the change go to a cluster that is on the target revision and has not expired', () => {
  expect(changeObstacle({ ...after, expiresAt: '2031' }, { plan: 'small', planRevision: 2 })).toBeNull();
});
