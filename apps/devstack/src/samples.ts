import type { Page } from '@app/contract';
import type { Call } from './demo.js';
import { specWithWorkers } from './garden/index.js';

export const SAMPLE = { tenant: 'team-a', plan: 'small' };

/**
 * Stores a plan and a tenant, so that a first cluster needs no spec. An installation that has any is left alone.
 * Returns whether the two are there.
 */
export async function storeSamples(call: Call): Promise<boolean> {
  const namesIn = async (kind: string): Promise<string[]> =>
    (await call<Page<{ name: string }>>('GET', `/v1/admin/${kind}`)).items.map(({ name }) => name);
  const [plans, tenants] = await Promise.all([namesIn('plans'), namesIn('tenants')]);
  if (plans.length + tenants.length > 0) return plans.includes(SAMPLE.plan) && tenants.includes(SAMPLE.tenant);
  await call('PUT', `/v1/admin/plans/${SAMPLE.plan}`, {
    description: 'A small cluster with one worker pool',
    spec: { ...specWithWorkers(), kubernetes: { version: '1.34' } },
    parameters: {
      nodes: { path: 'provider.workers[pool].maximum', description: 'The most nodes', minimum: 2, maximum: 5 },
      size: { path: 'provider.workers[pool].machine.type', enum: ['local', 'local-large'] },
      version: { path: 'kubernetes.version' },
    },
    overridable: ['region'],
  });
  await call('PUT', `/v1/admin/tenants/${SAMPLE.tenant}`, { limits: { clusters: 10, nodes: 30 } });
  return true;
}
