import { aPolicy } from '../testing/builders.js';
import { stage } from '../testing/scenes.js';
import { READY } from '../testing/situations.js';
import { adviceAmong, allowedActions } from './allowed-actions.js';

const { cluster: ready, moment } = stage(READY);
const aShoot = (status = {}, spec = {}) => ({
  ...{ metadata: { uid: 'u', generation: 1 }, spec },
  status: {
    ...{ observedGeneration: 1, advertisedAddresses: [{ name: 'external', url: 'https://api.example.com' }] },
    ...{ lastOperation: { type: 'Reconcile', state: 'Succeeded', progress: 100 }, ...status },
  },
});
function actionsOf(more = {}, pauses = []) {
  const cluster = { ...ready, name: 'web', shoot: aShoot(), ...more };
  const entries = allowedActions({ cluster, policy: aPolicy({ retentionSeconds: 60 }), pauses, now: moment.now });
  return Object.fromEntries(entries.map(({ action, ...entry }) => [action, entry]));
}

it('names every action, and those that only an escalation asks for', () => {
  const actions = actionsOf();
  const named = (escalation) => Object.keys(actions).filter((action) => actions[action].escalation === escalation);
  expect(named(false)).toEqual([
    'update',
    'operations',
    'hibernate',
    'wake',
    'kubeconfig',
    'delete',
    'restore',
    'release',
    'retry',
  ]);
  expect(named(true)).toEqual(['hold', 'resume', 'purge', 'unblock', 'force', 'remove_finalizer', 'lift_pause']);
  expect(actions).toMatchObject({
    delete: { allowed: true, retentionSeconds: 60 },
    hibernate: { allowed: true },
    kubeconfig: { allowed: true },
  });
  expect(actionsOf({}, [{ id: 'p', scope: 'all' }]).lift_pause.allowed).toBe(true);
});

it.each([
  ['wake', {}, 'That would change nothing.'],
  ['lift_pause', {}, 'No pause applies.'],
  ['kubeconfig', { shoot: null, state: 'pending' }, 'web is pending, and has no API server'],
  ['kubeconfig', { state: 'released' }, 'web is released, and has no API server'],
  ['kubeconfig', { shoot: aShoot({ advertisedAddresses: [] }) }, 'has no API server'],
  ['kubeconfig', { shoot: aShoot({ hibernated: true }, { hibernation: { enabled: true } }) }, 'web is hibernated, so'],
  [
    'kubeconfig',
    { shoot: aShoot({ lastOperation: { type: 'Create', state: 'Processing' } }) },
    'web has not come up, so',
  ],
])('says why %s is not allowed', (action, cluster, reason) => {
  expect(actionsOf(cluster)[action]).toMatchObject({
    allowed: false,
    code: 'invalid_state',
    reason: expect.stringContaining(reason),
  });
});

it('keeps only the advice that names an allowed action', () => {
  const entries = [
    { action: 'hold', allowed: true },
    { action: 'force', allowed: false },
  ];
  expect(adviceAmong(entries, [{ action: 'force' }, { action: 'hold' }, { action: 'retry' }])).toEqual([
    { action: 'hold' },
  ]);
});
