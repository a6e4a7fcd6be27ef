import type { Principal } from '../session/roles.js';
import { aCluster, aDeletion, LATER, needing } from '../testing/builders.js';
import { type Diagnosis, offersFor } from './actions.js';

const as = (role: Principal['role']) => ({
  name: 'someone',
  credentialId: 'id',
  person: 'someone',
  role,
  tenant: null,
});
const diagnosis = (fields: Partial<Diagnosis>) => ({
  summary: '',
  blockers: [],
  force: { allowed: false, checks: [] },
  actions: [],
  ...fields,
});
const retained = aDeletion({ purgeAt: LATER, startedAt: null }, { state: 'retained' });

it.each([
  ['admin', 'ready', aCluster(), 'hibernate protect delete kubeconfig release'],
  ['provisioner', 'ready', aCluster(), 'hibernate protect delete kubeconfig'],
  ['admin', 'restored under a hold', aCluster({ hold: true }), 'hibernate protect resume delete kubeconfig release'],
  ['viewer', 'ready', aCluster(), ''],
  [
    'provisioner',
    'protected',
    aCluster({ state: 'hibernated', deletionProtection: true }),
    'wake unprotect kubeconfig',
  ],
  ['provisioner', 'pending', aCluster({ state: 'pending', shoot: null }), 'protect delete'],
  ['provisioner', 'refused', aCluster({ state: 'failed', shoot: null }), 'retry_failed protect delete'],
  ['provisioner', 'retained', retained, 'restore kubeconfig'],
  ['admin', 'retained', retained, 'restore hold purge kubeconfig release'],
  ['operator', 'undiagnosed', aDeletion(), 'retry unblock hold'],
  ['admin', 'undiagnosed', aDeletion(), 'retry unblock hold kubeconfig release'],
  ['admin', 'held', aDeletion({ hold: true, startedAt: null }), 'retry resume restore kubeconfig release'],
  ['admin', 'deleted', aDeletion({}, { state: 'deleted' }), ''],
] as const)('offers the role %s its actions on a cluster that is %s', (role, _name, cluster, allowed) => {
  const names = offersFor(cluster, as(role))
    .filter(({ obstacle }) => !obstacle)
    .map(({ name }) => name);
  expect(names.join(' ')).toBe(allowed);
});

it('refuses force with the check that binds an admin, not with a wait', () => {
  const checks = [
    { name: 'grace_over', passed: false, detail: 'Not yet.', bindsAdmin: false },
    { name: 'no_hold', passed: false, detail: 'On hold.', bindsAdmin: true },
  ];
  const offers = offersFor(aDeletion(), as('admin'), diagnosis({ force: { allowed: false, checks } }));
  expect(offers.find(({ name }) => name === 'force')?.obstacle).toBe('On hold.');
});

it('offers the finalizers that the diagnosis names, and never suggests what cannot be undone', () => {
  const actions = [{ action: 'remove_finalizer', finalizer: 'example.com/keep', detail: '' }];
  expect(offersFor(aDeletion({}, needing('foreign_finalizer')), as('admin'), diagnosis({ actions }))).toContainEqual({
    name: 'remove_finalizer',
    finalizer: 'example.com/keep',
    obstacle: null,
    suggested: false,
  });
});
