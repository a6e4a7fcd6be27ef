import { principalOf } from './grants.js';

/** "viewer" holds across the fleet, and "viewer:a" in the tenant a. */
function actsAs(held: string, tenant: string | null) {
  const grants = held.split(' ').map((grant) => ({ role: grant.split(':')[0], tenant: grant.split(':')[1] ?? null }));
  try {
    const caller = principalOf({ name: 'n', credentialId: 'c', person: 'p', grants } as any, tenant);
    return [caller.role, caller.tenant].filter(Boolean).join(':');
  } catch (error) {
    return (error as any).code;
  }
}

it.each([
  ['provisioner:a', null, 'provisioner:a'],
  ['provisioner:a', 'a', 'provisioner:a'],
  ['provisioner:a', 'b', 'forbidden'],
  ['provisioner:a viewer:b', null, 'tenant_required'],
  ['provisioner:a viewer:b', 'b', 'viewer:b'],
  ['operator provisioner:a', null, 'operator'],
  ['operator provisioner:a', 'a', 'provisioner:a'],
  ['operator provisioner:a', 'b', 'viewer:b'],
  ['viewer', 'a', 'viewer:a'],
  ['admin viewer:a', 'a', 'provisioner:a'],
])('someone who holds %s and names the tenant %s gets %s', (held, tenant, outcome) => {
  expect(actsAs(held, tenant)).toBe(outcome);
});
