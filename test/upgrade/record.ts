// Records this version's upgrade fixture: npm run upgrade-fixture
// Real processes bring a cluster into every state, and then their database and Shoots are saved.
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ClusterState } from '@app/contract';
import { SCRIPT_ANNOTATION, workerlessSpec } from '../../apps/devstack/src/garden/index.js';
import { readMigrations } from '../../libs/store/src/migrations/files.js';
import { bodyOf, eventually, startSystem, type System } from '../support/index.js';
import { offerSharedServers } from '../support/server-host.js';
import { addPausedRollout, fillFleet, readLists, withoutAdvice } from './fill-fleet.js';
import { FIXTURES, SLOW, type Release } from './fixture.js';

const { version } = JSON.parse(readFileSync(new URL('../../package.json', import.meta.url), 'utf8'));
const project = `v${version.replace(/\D/g, '')}`;

/** Each cluster is named after the state that it is left in, except `stuck` and `approved`, which wait for a person. */
async function fillEveryState(system: System) {
  const { api, garden } = system;
  const put = async (path: string, body: object) => bodyOf(await api.put(`/v1/admin/${path}`, body), 200);
  const post = async (path: string, body?: object) => bodyOf(await api.post(path, body), 202);
  const setScript = (name: string, script: string) =>
    garden.admin.patchShoot(name, { metadata: { annotations: { [SCRIPT_ANNOTATION]: script } } });
  await put('policies/keep', { retentionSeconds: 86_400 });
  const impatient = { grace: { defaultSeconds: 1 }, retry: { limit: 0 }, unblock: [] };
  await put('policies/approve', { ...impatient, force: { mode: 'manual', settleSeconds: 1 } });
  await put('policies/two-person', { ...impatient, force: { mode: 'manual', settleSeconds: 1, approvals: 2 } });
  await put('plans/small', { spec: workerlessSpec(), overridable: ['purpose'] });

  type Act = (cluster: { id: string; name: string }) => Promise<unknown>;
  const slowly: Act = ({ name }) => setScript(name, SLOW);
  const remove: Act = (cluster) => system.deleteCluster(cluster);
  const ask =
    (action: string): Act =>
    ({ id }) =>
      post(`/v1/clusters/${id}/${action}`);
  const until =
    (state: ClusterState): Act =>
    (cluster) =>
      system.waitFor(cluster, state);
  const failToDelete: Act = async (cluster) => {
    await setScript(cluster.name, 'delete-error');
    await remove(cluster);
    await system.waitFor(cluster, ({ attention }) => attention?.reason === 'approval_needed');
  };
  const force: Act = ({ id }) =>
    post(`/v1/admin/clusters/${id}/escalations`, { action: 'force', reason: 'The account is closed' });
  const stories: Record<string, { policy?: string; script?: string; acts: Act[] }> = {
    provisioning: { script: SLOW, acts: [] },
    failed: { script: 'create-error', acts: [] },
    ready: { acts: [] },
    updating: { acts: [slowly, ({ id }) => api.patch(`/v1/clusters/${id}`, { spec: { purpose: 'testing' } })] },
    hibernating: { acts: [slowly, ask('hibernate')] },
    hibernated: { acts: [ask('hibernate')] },
    waking: { acts: [ask('hibernate'), until('hibernated'), slowly, ask('wake')] },
    retiring: { policy: 'keep', acts: [slowly, remove] },
    retained: { policy: 'keep', acts: [remove] },
    deleting: { acts: [slowly, remove] },
    stuck: { policy: 'approve', acts: [failToDelete] },
    approved: { policy: 'two-person', acts: [failToDelete, force] },
    force_deleting: {
      policy: 'approve',
      acts: [failToDelete, ({ name }) => setScript(name, `delete-error,${SLOW}`), force],
    },
    deleted: { acts: [remove] },
    released: { acts: [({ id }) => api.post(`/v1/admin/clusters/${id}/release`)] },
  };
  const create = (name: string, more = {}) =>
    system.createCluster({ name, plan: 'small', externalId: `id-${name}`, labels: { team: 'web' }, ...more });

  await Promise.all(
    Object.entries(stories).map(async ([state, { acts, ...options }]) => {
      const cluster = await create(state.replace('_', '-'), options);
      if (!options.script) await system.waitFor(cluster, 'ready');
      for (const act of acts) await act(cluster);
      if (state !== 'stuck' && state !== 'approved') await system.waitFor(cluster, ClusterState.parse(state));
    }),
  );
  // A state is recorded when it is asked for. Wait until Gardener is at work on each, and the workers have seen that.
  await eventually(async () => {
    const slow = (await garden.admin.listShoots()).filter(({ metadata }) =>
      metadata.annotations?.[SCRIPT_ANNOTATION]?.includes(SLOW),
    );
    const busy = await system.database.query('SELECT FROM clusters WHERE due_at <= now() OR lease_owner IS NOT NULL');
    return busy.length === 0 && slow.every(({ status }) => status?.lastOperation?.state === 'Processing');
  });
  await system.workers[0]!.stop();
  await create('pending');
}

async function save(system: System) {
  const { api, garden, database, namespace } = system;
  const { token } = bodyOf(await api.post('/v1/admin/tokens', { name: 'recorded', role: 'admin' }), 201);
  const clusters: Release['clusters'] = [];
  for (const { id } of await database.query('SELECT id FROM clusters ORDER BY name')) {
    const history = (await system.transitions(id)).map(({ reason }) => reason);
    clusters.push({ cluster: withoutAdvice(await system.cluster(id)), history });
  }
  const shoots = await garden.admin.listShoots();
  const release: Release = {
    recordedAt: new Date().toISOString(),
    migrations: Object.fromEntries(readMigrations().map(({ name, checksum }) => [name, checksum])),
    project,
    namespaceUid: (await garden.admin.kube.get<any>(`/api/v1/namespaces/${namespace}`)).metadata.uid,
    token,
    clusters,
    lists: await readLists(system),
    shoots: shoots.map(({ metadata: { managedFields, resourceVersion, ...metadata }, ...rest }) => ({
      metadata,
      ...rest,
    })),
  };

  const args = ['--inserts', '--no-owner', '--no-privileges', '--no-comments', database.url];
  const dump = execFileSync('pg_dump', args, { encoding: 'utf8', env: { ...process.env, PGTZ: 'UTC' } });
  // Without psql's own commands, and the one setting that PostgreSQL 16 does not know.
  const sql = dump.replace(/^(--.*|\\.*|SET transaction_timeout.*|)\n/gm, '');

  const folder = join(FIXTURES, version);
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'dump.sql'), `-- Written by \`npm run upgrade-fixture\` at version ${version}.\n${sql}`);
  writeFileSync(join(folder, 'release.json'), `${JSON.stringify(release, null, 1)}\n`);
  console.log(`Recorded ${clusters.length} clusters and ${shoots.length} Shoots in ${folder}.`);
}

const stopSharedServers = await offerSharedServers();
try {
  const system = await startSystem({ workers: 1, projects: [project] });
  try {
    await fillFleet(system);
    await fillEveryState(system);
    await addPausedRollout(system);
    await save(system);
  } finally {
    await system.stop();
  }
} finally {
  await stopSharedServers();
}
