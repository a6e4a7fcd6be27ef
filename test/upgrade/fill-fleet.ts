import { workerlessSpec } from '../../apps/devstack/src/garden/index.js';
import { bodyOf, type System } from '../support/index.js';
import { ROLLOUTS, startRollout } from '../support/rollouts.js';

const plan = (version: string) => ({
  spec: { ...workerlessSpec(), purpose: 'evaluation', kubernetes: { version } },
  parameters: { purpose: { path: 'purpose', enum: ['evaluation', 'development'] } },
  lifetime: { maxSeconds: 30 * 86_400 },
  locked: ['deletionProtection'],
});

/** A tenant at its quota, whose cluster has been through a rollout and is a plan revision behind, and a cloud account. */
export async function fillFleet(system: System) {
  const put = async (path: string, body: object) => bodyOf(await system.api.put(`/v1/admin/${path}`, body), 200);
  await put('plans/trial', plan('1.33'));
  await put('tenants/payments', {
    plans: ['trial'],
    limits: { clusters: 1, deletionsPerHour: 5 },
    labels: { 'cost-center': '42' },
    groups: { provisioner: ['payments-dev'] },
  });
  // No Shoot has this binding, so nothing asks a cloud.
  await put('cloud-accounts/payments', {
    provider: 'aws',
    bindings: [{ namespace: system.namespace, name: 'aws-payments' }],
    roleArn: 'arn:aws:iam::123456789012:role/shootkeeper',
  });
  const parameters = { purpose: 'development' };
  await system.createReadyCluster({ name: 'outdated', tenant: 'payments', plan: 'trial', parameters });
  const labelling = await startRollout(system, { selector: { tenant: 'payments' }, patch: { labels: { wave: '1' } } });
  await labelling.reaches('done');
  await put('plans/trial', plan('1.34'));
}

/** No worker may run, or it would begin before the pause. */
export async function addPausedRollout(system: System) {
  const rollout = await startRollout(system, { selector: { outdated: true }, toPlanRevision: true });
  bodyOf(await rollout.order('pause'), 200);
}

/** The items of each list that shows what was stored here, by its path. */
export async function readLists({ api }: System) {
  const rollouts = (await api.listAll(ROLLOUTS)).map(({ id }) => `${ROLLOUTS}/${id}/clusters`);
  const paths = ['tenants', 'plans', 'policies', 'cloud-accounts', 'audit'].map((kind) => `/v1/admin/${kind}`);
  const read = async (path: string) => [path, (await api.listAll(path)).map(withoutAdvice)] as const;
  return Object.fromEntries(await Promise.all([...paths, ROLLOUTS, ...rollouts].map(read)));
}

/** Allowed actions and advice are worked out for each caller. */
export function withoutAdvice({ allowedActions, ...stored }: any) {
  if (!stored.attention) return stored;
  const { advice, actions, ...attention } = stored.attention;
  return { ...stored, attention };
}
