// Runs the shell and JavaScript examples of the guides, as they stand on the pages.
import { execFile } from 'node:child_process';
import { resolve } from 'node:path';
import { promisify } from 'node:util';
import { ClusterState, type Cluster } from '@app/contract';
import { SCRIPT_ANNOTATION, workerlessSpec } from '../../../apps/devstack/src/garden/index.js';
import { storeSamples } from '../../../apps/devstack/src/samples.js';
import { clientEnv } from '../../cli/shootkeeper.js';
import { blocksOf, read, sectionsOf } from '../../docs/pages.js';
import { bodyOf, scratchDir, startSystem, type NewCluster, type System } from '../../support/index.js';

/** There is no terminal, so a command that would ask gets its answer as a flag. */
const COMMAND = `shootkeeper() {
  case "$1 $2" in escalate*|resume*|update*|"token revoke") set -- "$@" --yes;; esac
  "${process.execPath}" "${resolve('bin/shootkeeper.mjs')}" "$@"
}`;

let system: System;

beforeAll(async () => {
  system = await startSystem({ workers: 1 });
  await storeSamples(async (method, path, body) => bodyOf(await system.api.request(method, path, { body }), 200));
});
afterAll(() => system?.stop());

/** Gives standard output, and fails at the first command that does. */
async function run(script: string, settings: NodeJS.ProcessEnv = {}) {
  const env = { PATH: process.env.PATH, ...clientEnv(system), ...settings };
  const options = { env, cwd: await scratchDir() };
  return (await promisify(execFile)('bash', ['--norc', '-e', '-c', `${COMMAND}\n${script}`], options)).stdout;
}

const named = async (name: string): Promise<Cluster> =>
  (await system.api.listAll(`/v1/clusters?name=${name}&state=${ClusterState.options.join()}`))[0];
const raises = (reason: string) => (cluster: Cluster) => cluster.attention?.reason === reason;
/** A slow attempt raises attention too while it still runs, and may then clear it or succeed by itself. */
const isStuckOn = (reason: string) => (cluster: Cluster) => {
  const last = cluster.shoot?.lastOperation;
  return raises(reason)(cluster) && last?.type === 'Delete' && last.state !== 'Processing';
};
const isCalm = ({ attention }: Cluster) => !attention;

describe('Try it', () => {
  const example = (title: string, index = 0) => blocksOf(sectionsOf('docs/try.md')[title]!)[index]!;

  it.concurrent('creates and deletes a cluster', async () => {
    await run(example('Create and delete a cluster'));
    expect(await named('first')).toMatchObject({ state: 'deleted', deletion: { forcedAt: null } });
  });

  it.concurrent('forces a deletion, and shows what it leaked', async () => {
    expect(await run(example('See a deletion forced'))).toMatch(
      /is deleted.\nThe deletion was forced.*force_deleting.*volume/s,
    );
    expect(await named('doomed')).toMatchObject({ state: 'deleted', deletion: { forcedAt: expect.any(String) } });
  });

  it.concurrent('rescues a stuck deletion', async () => {
    await run(example('Rescue a stuck deletion'));
    await system.waitFor(await named('jammed'), isStuckOn('no_listed_error'));
    await expect(run('shootkeeper retry jammed')).rejects.toThrow('an operator escalates with retry');
    await expect(run('shootkeeper resume jammed')).rejects.toThrow('shootkeeper escalate CLUSTER resume');
    const output = await run(`exec 2>&1\n${example('Rescue a stuck deletion', 1)}`);
    expect(output).toMatch(/docs\/runbook.md#no_listed_error\n.*jammed keeps its attention/s);
    expect(await named('jammed')).toMatchObject({ state: 'deleted', deletion: { forcedAt: null } });
  });

  it.concurrent('adds a team', async () => {
    expect(await run(example('Add a team'))).toMatch(/^search +1 of 1 /m);
    expect(await named('index')).toMatchObject({ tenant: 'search', state: 'ready' });
  });
});

describe('Connect a platform', () => {
  const page = read('docs/integrating.md');

  it.concurrent('creates and deletes a cluster with curl', async () => {
    expect(await run(blocksOf(page)[0]!)).toMatch(/"items":\[\{.*"name":"web-2"/);
    const cluster = await system.waitFor(await named('web-2'), 'ready');
    await run(blocksOf(page)[1]!, { ID: cluster.id });
    await system.waitFor(cluster, 'deleted');
  });

  it.concurrent('adopts a fleet, and takes a cluster through its life with the client', async () => {
    await system.garden.admin.createShoot({ name: 'legacy', spec: workerlessSpec() });
    const args = ['--input-type=module', '--eval', blocksOf(page, 'js').join('\n')];
    const { stdout } = await promisify(execFile)(process.execPath, args, { env: clientEnv(system) });
    expect(stdout.match(/^succeeded$/gm)).toHaveLength(3);
    expect(await system.waitFor(await named('legacy'), 'ready')).toMatchObject({ origin: 'adopted', tenant: 'team-a' });
  });
});

it.concurrent('Add a team: stores a tenant, and prints a token for it', async () => {
  const page = read('docs/tenants.md');
  const output = await run(`echo "$FILE" > team.yaml\n${blocksOf(page)[0]}`, { FILE: blocksOf(page, 'yaml')[0] });
  const me = await system.api.as(/^skt_\S+$/m.exec(output)![0]).get('/v1/me');
  expect(me.body).toMatchObject({ role: 'provisioner', tenant: 'web', limits: { clusters: 5 } });
});

it.concurrent('Connect a real garden: migrates, and finds the set-up sound', async () => {
  const example = blocksOf(sectionsOf('docs/garden.md')['Run shootkeeper']!)[0];
  const { DATABASE_URL, REDIS_URL, KUBECONFIG } = system.env;
  const output = await run(`cp "$KUBECONFIG" garden.yaml\n${example}`, { DATABASE_URL, REDIS_URL, KUBECONFIG });
  expect(output).toContain(system.namespace);
});

it.concurrent('Changing a cluster: shows what a patch would do, and stores nothing', async () => {
  const cluster = await system.createReadyCluster({ spec: { ...workerlessSpec(), kubernetes: { version: '1.33.5' } } });
  const { changes } = JSON.parse(await run(blocksOf(read('docs/updates.md'))[0]!, { ID: cluster.id }));
  expect(changes).toContainEqual({ path: 'spec.kubernetes.version', from: '1.33.5', to: '1.34.3' });
  expect(await system.cluster(cluster)).toMatchObject({ spec: cluster.spec });
});

it.concurrent('Upgrade: backs up, migrates and checks a running installation', async () => {
  const script = `${blocksOf(read('docs/upgrading.md'))[0]}pg_restore --list before-upgrade.dump`;
  expect(await run(script, system.env)).toMatch(/The database is up to date.*TABLE DATA public clusters/s);
});

describe('the runbook', () => {
  const entries = sectionsOf('docs/runbook.md');
  const follow = (entry: string, { name }: { name: string }) =>
    run(blocksOf(entries[entry]!).join('').replaceAll('web-1', name));
  const setScript = ({ name }: Cluster, script: string) =>
    system.garden.admin.patchShoot(name, { metadata: { annotations: { [SCRIPT_ANNOTATION]: script } } });
  const quick = (mode = 'manual', defaultSeconds = 1) => ({
    grace: { defaultSeconds },
    retry: { limit: 0 },
    force: { mode, settleSeconds: 1 },
    unblock: [],
  });
  async function stuck(reason: string, options: NewCluster) {
    const cluster = await system.createReadyCluster({ policy: quick(), ...options });
    await system.deleteCluster(cluster);
    return system.waitFor(cluster, isStuckOn(reason));
  }

  it.concurrent.each([
    ['Start here', 'approval_needed', { script: 'delete-error' }],
    ['no_listed_error', 'no_listed_error', { script: 'text-only' }],
    ['deletion_failing', 'deletion_failing', { script: 'delete-error', policy: quick('auto', 3600) }],
    ['force_failed', 'force_failed', { script: 'force-fails', policy: quick('auto') }],
  ])('"%s" ends a deletion whose cause is fixed', async (entry, reason, options) => {
    const cluster = await stuck(reason, options);
    await setScript(cluster, 'healthy');
    await follow(entry, cluster);
    const { state, deletion } = await system.cluster(cluster);
    expect([state, deletion?.forcedAt !== null]).toEqual(['deleted', entry === 'force_failed']);
  });

  it.concurrent('"foreign_finalizer" ends the deletion', async () => {
    const cluster = await stuck('foreign_finalizer', { script: 'foreign-finalizer' });
    await follow('foreign_finalizer', cluster);
    expect(await system.cluster(cluster)).toMatchObject({ state: 'deleted' });
  });

  it.concurrent('"approval_needed" forces, and "Leaks" resolves the report', async () => {
    const cluster = await stuck('approval_needed', { script: 'delete-error' });
    await follow('approval_needed', cluster);
    await follow('Leaks', cluster);
    expect(await run(`shootkeeper leaks show ${cluster.name}`)).toContain('Resolved');
  });

  it.concurrent('"force_disabled" allows force', async () => {
    const cluster = await stuck('force_disabled', { script: 'delete-error', policy: quick('never') });
    await follow('force_disabled', cluster);
    expect(await run(`shootkeeper why ${cluster.name}`)).toContain('can force it now');
  });

  it.concurrent('"Many deletions are stuck" retries them', async () => {
    const script = 'delete-error:ERR_INFRA_UNAUTHENTICATED,heals-on-retry';
    const clusters = await Promise.all([1, 2].map(() => stuck('approval_needed', { script })));
    await follow('Many deletions are stuck', clusters[0]!);
    for (const cluster of clusters) await system.waitFor(cluster, 'deleted');
  });

  it.concurrent('"operation_failed" brings the cluster up', async () => {
    const failing = await system.createCluster({ script: 'create-error' });
    await setScript(await system.waitFor(failing, raises('operation_failed')), 'healthy');
    await follow('operation_failed', failing);
    expect(await system.cluster(failing)).toMatchObject({ state: 'ready' });
  });

  it.concurrent('"drift" accepts the value of the Shoot', async () => {
    const cluster = await system.createReadyCluster({ spec: { ...workerlessSpec(), purpose: 'development' } });
    await system.garden.admin.patchShoot(cluster.name, { spec: { purpose: 'testing' } });
    await system.waitFor(cluster, raises('drift'));
    await follow('drift', cluster);
    expect(await system.waitFor(cluster, isCalm)).toMatchObject({ spec: { purpose: 'testing' } });
  });

  // Its pause stops every deletion, so it runs alone.
  it('"A script is deleting everything" restores what the script deleted', async () => {
    const cluster = await system.createReadyCluster({ plan: 'small', policy: { retentionSeconds: 3600 } });
    const token = { name: 'cleanup-script', role: 'provisioner' };
    const script = system.api.as(bodyOf(await system.api.post('/v1/admin/tokens', token), 201).token);
    bodyOf(await script.delete(`/v1/clusters/${cluster.id}`), 202);
    await follow('A script is deleting everything', cluster);
    await system.waitFor(cluster, 'ready');
    expect((await script.get('/v1/me')).status).toBe(401);
    expect(await system.api.listAll('/v1/admin/pauses')).toEqual([]);
  });
});
