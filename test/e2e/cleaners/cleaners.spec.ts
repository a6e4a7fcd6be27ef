import { aManifest } from '../../../libs/cleaner/src/testing/builders.js';
import { bodyOf, eventually, startSystem, untilPasses, type System } from '../../support/index.js';

let system: System;
beforeAll(async () => {
  system = await startSystem();
});
afterAll(() => system?.stop());

const POD_GRACE_SECONDS = 30;
const PODS = '/api/v1/namespaces/default/pods';
const lua = (body: string, name = 'evaluate') => `function ${name}()\n${body}\nend`;
const runsPath = ({ id }) => `/v1/admin/clusters/${id}/cleaner-runs`;
const runsOf = (cluster) => system.api.listAll(runsPath(cluster));
const names = (items) => items.map((item) => item.name ?? item.metadata.name).sort();

async function store(name: string, selector = {}, spec = {}) {
  return bodyOf(await system.api.put(`/v1/admin/cleaners/${name}`, aManifest(selector, spec)), 200);
}

async function ended(cluster, { id }) {
  return eventually(async () => {
    const run = bodyOf(await system.api.get(`${runsPath(cluster)}/${id}`), 200);
    return run.finishedAt !== null && run;
  });
}

async function run(cluster, cleaner: string, dryRun?: boolean) {
  const { status, body } = await system.api.post(runsPath(cluster), { cleaner, dryRun });
  return status === 202 ? ended(cluster, body) : bodyOf({ status, body } as any, 200);
}

async function escalate({ id }, action: string) {
  bodyOf(await system.api.post(`/v1/admin/clusters/${id}/escalations`, { action, reason: 'A test.' }), 202);
}

/** A ready cluster with these pods, which a delete with a grace period leaves Terminating. */
async function clusterWith(pods: string[], options = {}) {
  const cluster = await system.createReadyCluster(options);
  const inside = await system.garden.admin.inside(cluster.name);
  for (const name of pods) await inside.createPod({ name });
  return { cluster, inside };
}

// There are no describe blocks, since Jest would run them one after the other.

// Storing

it.concurrent('keeps a Cleaner with its warnings, until no policy names it', async () => {
  const { api } = system;
  const path = '/v1/admin/cleaners/kept';
  const manifest = aManifest({ evaluate: lua('return { matching = obj.metadata.deletionTimestamp ~= nil }') });
  const tried = bodyOf(await api.put(`${path}?dryRun=true`, manifest), 200);
  expect(tried.warnings).toEqual([expect.stringContaining('excludeDeleted: false')]);
  expect((await api.get(path)).status).toBe(404);

  bodyOf(await api.put(path, manifest), 200);
  const stored = bodyOf(await api.get(path), 200);
  expect(stored).toMatchObject({ ...tried, name: 'kept', builtIn: false, spec: { action: 'Delete' } });
  expect(bodyOf(await api.put(path, stored), 200)).toEqual(stored);

  for (const field of ['unblock', 'housekeeping']) {
    bodyOf(await api.put('/v1/admin/policies/keeper', { [field]: ['kept'] }), 200);
    expect(bodyOf(await api.delete(path), 409)).toMatchObject({
      code: 'in_use',
      detail: expect.stringContaining('keeper'),
    });
  }
  bodyOf(await api.put('/v1/admin/policies/keeper', {}), 200);
  bodyOf(await api.delete(path), 200);
  expect((await api.get(path)).status).toBe(404);
});

it.concurrent('lists the built-in Cleaner first, and lets nobody change it', async () => {
  const { items } = bodyOf(await system.api.get('/v1/admin/cleaners?limit=1'), 200);
  expect(items).toMatchObject([
    { name: 'terminating-pods', builtIn: true, spec: { deleteOptions: { gracePeriodSeconds: 0 } } },
  ]);
  expect(bodyOf(await system.api.put('/v1/admin/cleaners/terminating-pods', aManifest()), 409).code).toBe('built_in');
  expect(bodyOf(await system.api.delete('/v1/admin/cleaners/terminating-pods'), 409).code).toBe('built_in');
});

it.concurrent.each([
  [{ evaluate: lua('if then') }, {}, 'line 2'],
  [{ logSource: {} }, {}, 'logSource is not supported'],
  [{}, { schedule: 'daily' }, 'not a cron schedule'],
  [{}, { action: 'Destroy' }, 'not an action'],
])('refuses %j %j', async (selector, spec, detail) => {
  expect(bodyOf(await system.api.put('/v1/admin/cleaners/bad', aManifest(selector, spec)), 422).detail).toContain(
    detail,
  );
  expect((await system.api.get('/v1/admin/cleaners/bad')).status).toBe(404);
});

// Unblocking

const impatient = { grace: { defaultSeconds: 1 }, force: { settleSeconds: 1 }, retry: { afterSeconds: 1 } };

it.concurrent('ends a deletion that hangs on the pods of a dead node, with no force', async () => {
  const { cluster, inside } = await clusterWith([], { script: 'pods-stuck' });
  await inside.createPod({ name: 'stuck', terminatingForSeconds: 600 });
  await system.deleteCluster(cluster);

  expect((await system.waitFor(cluster, 'deleted')).deletion?.forcedAt).toBeNull();
  const [only, ...others] = await runsOf(cluster);
  expect(others).toEqual([]);
  expect(await ended(cluster, only)).toMatchObject({
    cleaner: 'terminating-pods',
    trigger: 'unblock',
    done: [{ kind: 'Pod', name: 'stuck', outcome: 'deleted', gracePeriodSeconds: 0 }],
  });
  expect((await system.transitions(cluster)).map(({ to }) => to)).not.toContain('force_deleting');
  expect(bodyOf(await system.api.post(runsPath(cluster), { cleaner: 'terminating-pods' }), 409).code).toBe(
    'invalid_state',
  );
});

it.concurrent('fails that step alone in a cluster that cannot be reached, and force follows it', async () => {
  const cluster = await system.createReadyCluster({
    script: 'delete-error:ERR_CLEANUP_CLUSTER_RESOURCES,unreachable',
    policy: impatient,
  });
  await system.deleteCluster(cluster);
  await system.waitFor(cluster, 'deleted');

  expect((await runsOf(cluster))[0]).toMatchObject({ status: 'failed', error: { code: 'cluster_unreachable' } });
  const steps = (await system.transitions(cluster)).map(({ reason, to }) => (to === 'force_deleting' ? to : reason));
  expect(steps.slice(0, steps.indexOf('force_deleting'))).toContain('unblock_failed');
  expect(steps).toContain('force_deleting');
});

it.concurrent("waits for a hold, then gives pods no more than is left of the deletion's grace period", async () => {
  await store('patient', { namespace: 'default' }, { deleteOptions: { gracePeriodSeconds: 9000 } });
  const { cluster, inside } = await clusterWith(['app'], { script: 'hang', policy: { unblock: ['patient'] } });
  await system.deleteCluster(cluster, 600);
  await system.waitFor(cluster, ({ deletion }) => deletion?.startedAt);
  await escalate(cluster, 'hold');

  const held = bodyOf(await system.api.post(runsPath(cluster), { cleaner: 'patient' }), 202);
  await untilPasses(async () => expect((await runsOf(cluster))[0].waitingFor).toContain('hold'));
  expect(await run(cluster, 'patient', true)).toMatchObject({
    status: 'succeeded',
    matches: [{ name: 'app' }],
    done: [],
  });
  expect(await inside.terminatingPods()).toEqual([]);

  await escalate(cluster, 'resume');
  await ended(cluster, held);
  const { metadata } = await inside.kube.get<any>(`${PODS}/app`);
  expect(metadata.deletionGracePeriodSeconds).toBeGreaterThan(POD_GRACE_SECONDS);
  expect(metadata.deletionGracePeriodSeconds).toBeLessThan(600);

  await escalate(cluster, 'unblock');
  await eventually(async () => (await system.transitions(cluster)).some(({ reason }) => reason === 'unblock_finished'));
  expect((await runsOf(cluster)).at(-1)).toMatchObject({ cleaner: 'patient', trigger: 'unblock', actor: held.actor });
});

it.concurrent('gets into a hibernated cluster only once its deletion has woken the control plane', async () => {
  const { cluster, inside } = await clusterWith([], { script: 'pods-stuck' });
  bodyOf(await system.api.post(`/v1/clusters/${cluster.id}/hibernate`), 202);
  await system.waitFor(cluster, 'hibernated');
  await inside.createPod({ name: 'stuck', terminatingForSeconds: 600 });
  expect((await run(cluster, 'terminating-pods')).error.code).toBe('cluster_hibernated');

  await system.deleteCluster(cluster);
  expect((await system.waitFor(cluster, 'deleted')).deletion?.forcedAt).toBeNull();
});

// On demand

it.concurrent('obeys a pause that begins while its scripts run', async () => {
  await store('overtaken', { namespace: 'default' });
  const { cluster, inside } = await clusterWith(['app'], { policy: {} });
  const stop = system.garden.intercept(async ({ name, subresource }) => {
    if (name !== cluster.name || subresource !== 'adminkubeconfig') return;
    stop();
    await system.api.post('/v1/admin/pauses', { scope: 'all', reason: 'A test.', policy: cluster.policy });
  });

  bodyOf(await system.api.post(runsPath(cluster), { cleaner: 'overtaken' }), 202);
  await untilPasses(async () =>
    expect(await runsOf(cluster)).toMatchObject([{ waitingFor: expect.any(String), done: [] }]),
  );
  expect(await inside.terminatingPods()).toEqual([]);
});

it.concurrent('spares a pod Terminating for 4 minutes, and removes one Terminating for 6', async () => {
  const { cluster, inside } = await clusterWith(['live']);
  await inside.createPod({ name: 'six', terminatingForSeconds: 360 - POD_GRACE_SECONDS });
  await inside.createPod({ name: 'four', terminatingForSeconds: 240 - POD_GRACE_SECONDS });

  expect(await run(cluster, 'terminating-pods')).toMatchObject({
    status: 'succeeded',
    trigger: 'manual',
    counts: { scanned: 3, matches: 1, done: 1, failed: 0, survivors: 0 },
  });
  expect(names(await inside.pods())).toEqual(['four', 'live']);
});

it.concurrent('sends both delete options, and lists survivors with their finalizers (kubernetes#65569)', async () => {
  const { cluster, inside } = await clusterWith([]);
  await inside.createPod({ name: 'foreground', finalizers: ['foregroundDeletion'], terminatingForSeconds: 600 });
  await inside.createPod({ name: 'custom', finalizers: ['example.com/keep'], terminatingForSeconds: 600 });

  const { done, survivors } = await run(cluster, 'terminating-pods');
  expect(names(done)).toEqual(['custom', 'foreground']);
  expect(survivors).toMatchObject([{ name: 'custom', finalizers: ['example.com/keep'] }]);
  expect(await inside.pods()).toMatchObject([{ metadata: { name: 'custom', deletionGracePeriodSeconds: 0 } }]);
});

it.concurrent('counts a grace period of -1 as 1, and sends 0 as 0 (kubernetes#98506)', async () => {
  await store('negative', { namespace: 'default' }, { deleteOptions: { gracePeriodSeconds: -1 } });
  await store('zero', { excludeDeleted: false }, { deleteOptions: { gracePeriodSeconds: 0 } });
  const { cluster, inside } = await clusterWith(['app']);

  expect((await run(cluster, 'negative')).done).toMatchObject([{ gracePeriodSeconds: 1 }]);
  expect(await inside.pods()).toMatchObject([{ metadata: { deletionGracePeriodSeconds: 1 } }]);
  await run(cluster, 'zero');
  expect(await inside.pods()).toEqual([]);
});

it.concurrent('keeps a volume whose only pod was being replaced during one run (k8s-cleaner#521)', async () => {
  const aggregatedSelection = lua(`
      local claims = {}
      for _, r in ipairs(resources) do
        if r.kind == "Pod" then return {} end
        table.insert(claims, { resource = r })
      end
      return { resources = claims }`);
  await store('unused-claims', [{}, { kind: 'PersistentVolumeClaim' }], {
    aggregatedSelection,
    occurrenceThreshold: 2,
  });
  const { cluster, inside } = await clusterWith([]);
  await inside.create({
    apiVersion: 'v1',
    kind: 'PersistentVolumeClaim',
    metadata: { name: 'data', namespace: 'default' },
    spec: { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } },
  });
  const firstSighting = { matches: [{ name: 'data', belowThreshold: true }], done: [] };

  expect(await run(cluster, 'unused-claims')).toMatchObject(firstSighting);
  await inside.createPod({ name: 'replacement' });
  expect(await run(cluster, 'unused-claims')).toMatchObject({ matches: [], done: [] });
  await inside.kube.delete(`${PODS}/replacement`, { gracePeriodSeconds: 0 });
  expect(await run(cluster, 'unused-claims', true)).toMatchObject(firstSighting);
  expect(await run(cluster, 'unused-claims')).toMatchObject(firstSighting);
  expect(await run(cluster, 'unused-claims')).toMatchObject({ done: [{ name: 'data', outcome: 'deleted' }] });
});

it.concurrent.each([
  ['fails', 'error("no")', 'on Pod default/b: line 3: no'],
  ['loops', 'while true do pcall(function() while true do end end) end', 'time limit'],
  ['eats', 'local s = ("x"):rep(1e6) while true do s = s .. s end', 'memory limit'],
])('deletes nothing when a script %s on the last object', async (name, fault, message) => {
  await store(name, {
    evaluate: lua(
      `print(obj.metadata.name, "\\0")\nif obj.metadata.name == "b" then ${fault} end return { matching = true }`,
    ),
  });
  const { cluster, inside } = await clusterWith(['a', 'b']);

  expect(await run(cluster, name)).toMatchObject({
    status: 'failed',
    error: { code: 'script_failed', message: expect.stringContaining(message) },
    output: 'a\t\\0\nb\t\\0\n',
  });
  expect(await inside.terminatingPods()).toEqual([]);
  expect((await run(cluster, 'terminating-pods')).status).toBe('succeeded');
});

it.concurrent('leaves alone what is beyond the blast radius, or outside the namespaces named', async () => {
  const { cluster, inside } = await clusterWith(['a', 'b']);
  await store('narrow', {}, { blastRadiusLimit: { maxCount: 1 } });
  await store('nowhere', [
    { namespaceSelector: 'env=none' },
    { kind: 'Namespace', namespace: 'default' },
    { group: 'example.com' },
  ]);

  expect(await run(cluster, 'narrow')).toMatchObject({
    error: { code: 'blast_radius_exceeded' },
    counts: { matches: 2 },
  });
  expect(await run(cluster, 'nowhere')).toMatchObject({ status: 'succeeded', matches: [] });
  expect(await inside.terminatingPods()).toEqual([]);
  expect(bodyOf(await system.api.post(runsPath(cluster), { cleaner: 'nope' }), 422).errors[0].path).toBe('cleaner');
});

it.concurrent('transforms each object, and reports the one that the cluster refuses', async () => {
  const body =
    'obj.metadata.finalizers = {} if obj.metadata.name == "b" then obj.spec.nodeName = "x" end return { resource = obj }';
  await store('release', {}, { action: 'Transform', transform: lua(body, 'transform') });
  const { cluster, inside } = await clusterWith(['b']);
  await inside.createPod({ name: 'a', finalizers: ['example.com/keep'] });

  expect(await run(cluster, 'release')).toMatchObject({
    error: { code: 'action_failed' },
    done: [{ name: 'a', outcome: 'updated' }],
    failed: [{ name: 'b', error: expect.stringContaining('Cannot update') }],
  });
  expect((await inside.pods()).flatMap(({ metadata }) => metadata.finalizers ?? [])).toEqual([]);
});

it.concurrent('runs once for a repeated Idempotency-Key', async () => {
  const { cluster } = await clusterWith([]);
  const post = () =>
    system.api.post(runsPath(cluster), { cleaner: 'terminating-pods' }, { headers: { 'idempotency-key': 'k' } });
  await ended(cluster, bodyOf(await post(), 202));
  await post();
  expect(await runsOf(cluster)).toMatchObject([{ status: 'succeeded' }]);
});

it.concurrent('takes over the run of a lost worker, but not for ever', async () => {
  const { cluster } = await clusterWith([]);
  const abandoned = async (crashes: number) => {
    const [row] = await system.database.query(
      `INSERT INTO cleaner_runs (cluster_id, cleaner, trigger, actor, status, lease, crashes)
         VALUES ($1, 'terminating-pods', 'manual', 'someone', 'running', gen_random_uuid(), $2) RETURNING id`,
      [cluster.id, crashes],
    );
    return ended(cluster, row);
  };
  expect((await abandoned(0)).status).toBe('succeeded');
  expect((await abandoned(2)).error.code).toBe('worker_lost');
});

it.concurrent('stays out of a Shoot that has only the name of ours', async () => {
  await store('everything', { namespace: 'default' });
  const { cluster, inside } = await clusterWith(['app']);
  // A late pass that read the stranger too would rightly end the cluster, so its lease keeps them all away.
  const lease = `UPDATE clusters SET lease_owner = gen_random_uuid(), lease_until = now() + interval '1 hour'
    WHERE id = $1 AND lease_owner IS NULL RETURNING id`;
  await eventually(async () => (await system.database.query(lease, [cluster.id])).length > 0);
  const shoot = await system.garden.admin.getShoot(cluster.name);
  const stranger = { ...shoot, metadata: { ...shoot!.metadata, uid: 'another' } };
  const stop = system.garden.intercept(({ verb, name }) =>
    verb === 'get' && name === cluster.name ? { respond: { status: 200, body: stranger } } : undefined,
  );
  const result = await run(cluster, 'everything').finally(stop);

  expect(result.error.code).toBe('cluster_gone');
  expect(await inside.terminatingPods()).toEqual([]);
});

// Housekeeping

/** A schedule that cannot come due during a test, as `@yearly` does at New Year. */
const IN_A_YEAR = '@every 8760h';

const fireAgo = (name: string, interval: string) =>
  system.database.query('UPDATE cleaners SET next_run_at = now() - $2::interval WHERE name = $1', [name, interval]);
const fired = (name: string) =>
  eventually(
    async () =>
      (await system.database.query('SELECT FROM cleaners WHERE name = $1 AND next_run_at > now()', [name])).length > 0,
  );

it.concurrent('runs on its schedule in ready clusters of the policy, and never in a hibernated one', async () => {
  await store('tidy', { namespace: 'default' }, { schedule: IN_A_YEAR });
  bodyOf(await system.api.put('/v1/admin/policies/tidy', { housekeeping: ['tidy'] }), 200);
  const [ready, asleep, other] = await Promise.all(
    [{ policy: 'tidy' }, { policy: 'tidy' }, {}].map((options) => clusterWith(['app'], options)),
  );
  bodyOf(await system.api.post(`/v1/clusters/${asleep!.cluster.id}/hibernate`), 202);
  await system.waitFor(asleep!.cluster, 'hibernated');

  await store('tidy', { namespace: 'default' }, { schedule: '@every 1s' });
  await eventually(async () => (await runsOf(ready!.cluster)).filter(({ finishedAt }) => finishedAt).length >= 2);
  await store('tidy', { namespace: 'default' });
  expect((await runsOf(ready!.cluster))[0]).toMatchObject({ trigger: 'schedule', done: [{ name: 'app' }] });
  expect([...(await runsOf(asleep!.cluster)), ...(await runsOf(other!.cluster))]).toEqual([]);
});

it.concurrent('makes one run of all that were missed, across workers and through a pause', async () => {
  await store('yearly', { namespace: 'default' }, { schedule: IN_A_YEAR });
  const { cluster, inside } = await clusterWith(['app'], { policy: { housekeeping: ['yearly'] } });
  const pause = bodyOf(
    await system.api.post('/v1/admin/pauses', { scope: 'all', reason: 'A test.', policy: cluster.policy }),
    201,
  );
  for (const interval of ['10 years', '1 second']) await fireAgo('yearly', interval).then(() => fired('yearly'));

  await untilPasses(async () => expect(await runsOf(cluster)).toMatchObject([{ waitingFor: `the pause ${pause.id}` }]));
  expect(await inside.terminatingPods()).toEqual([]);
  await system.api.delete(`/v1/admin/pauses/${pause.id}`);
  await untilPasses(async () => expect(await runsOf(cluster)).toMatchObject([{ status: 'succeeded' }]));
  expect(await inside.terminatingPods()).toEqual(['default/app']);
});
