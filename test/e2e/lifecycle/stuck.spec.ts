// Deletions that cannot go on by themselves, and what people are told of them.
import { workerlessSpec } from '../../../apps/devstack/src/garden/index.js';
import { bodyOf, untilPasses } from '../../support/index.js';
import { hasty, useScene } from './scene.js';

const scene = useScene();
const CLEANUP = 'shoot.gardener.cloud/cleanup-webhooks-finalize-grace-period-seconds';
const MANUAL = { retry: { limit: 0 }, force: { mode: 'manual' } };
const LONG = { timeoutMs: 180_000 };

const callerNamed = async (name: string, role: string, tenant?: string) =>
  scene.api.as(bodyOf(await scene.api.post('/v1/admin/tokens', { name, role, tenant }), 201).token);
const entry = ({ allowedActions }: any, name: string) => allowedActions.find(({ action }) => action === name);
const needs = (cluster: any, reason: string) =>
  scene.system.waitFor(cluster, ({ attention }) => attention?.reason === reason, LONG);
const pause = async ({ policy }: any, scope: string) =>
  bodyOf(await scene.api.post('/v1/admin/pauses', { scope, policy, reason: 'an incident' }), 201);
const bulk = async (client: any, action: string, clusterIds: string[], dryRun = false) =>
  bodyOf(await client.post('/v1/admin/escalations', { action, reason: 'testing', clusterIds, dryRun }), 200).items;

it.concurrent(
  '409 to every patch backs off, is logged and counted, asks for a person, and ends when it stops',
  async () => {
    const cluster = await scene.system.createReadyCluster({ name: 'conflicted' });
    const mend = scene.system.garden.intercept(({ name, verb }) =>
      name === cluster.name && verb === 'patch' ? { respond: { status: 409 } } : undefined,
    );
    await scene.system.deleteCluster(cluster);
    const { attention } = await needs(cluster, 'no_progress');
    const sent = scene.system.garden.audit.for(cluster.name).filter(({ injected }) => injected);

    expect(attention).toMatchObject({
      summary: expect.stringMatching(/What was sent: patch .*confirmation.gardener.cloud.deletion/),
      report: expect.stringContaining('409'),
    });
    expect(sent.length).toBeLessThan(15);
    expect(Object.values(scene.system.logs()).join()).toContain('A write has changed nothing');
    // Each worker counts its own writes, and either may have run every pass.
    const metrics = await Promise.all(
      scene.system.workers.map(async (worker) => bodyOf(await scene.system.clientOf(worker).get('/metrics'), 200)),
    );
    expect(metrics.join('\n')).toMatch(/^shootkeeper_repeated_writes_total\{step="confirm"\} [1-9]/m);

    mend();
    bodyOf(await scene.escalate(cluster, 'retry'), 202);
    await scene.system.waitFor(cluster, 'deleted');
  },
);

it.concurrent('a 409 still counts if a policy changes before it is recorded, so no fence is needed', async () => {
  const cluster = await scene.system.createReadyCluster({ name: 'overtaken', policy: {} });
  const mend = scene.system.garden.intercept(async ({ name, verb }) => {
    if (name !== cluster.name || verb !== 'patch') return undefined;
    mend();
    bodyOf(await scene.api.put(`/v1/admin/policies/${cluster.policy}`, MANUAL), 200);
    return { respond: { status: 409 } };
  });
  await scene.system.deleteCluster(cluster);
  await scene.system.waitFor(cluster, 'deleted');

  const sent = scene.system.garden.audit.for(cluster.name);
  // A pass that knows of the conflict reads the Shoot next.
  expect(sent[sent.findIndex(({ injected }) => injected) + 1]).toMatchObject({ verb: 'get' });
  expect(JSON.stringify(sent.map(({ body }) => body))).not.toContain('shootkeeper.dev/fence');
});

it.concurrent('a grace annotation that is taken off again does not keep the DELETE back', async () => {
  const cluster = await scene.system.createReadyCluster({ name: 'stripped' });
  const after = () => scene.kubectl.annotate(cluster.name, { [CLEANUP]: null });
  scene.system.garden.intercept(({ name, body }: any) =>
    name === cluster.name && body?.metadata?.annotations?.[CLEANUP] ? { after } : undefined,
  );
  await scene.system.deleteCluster(cluster);
  await scene.system.waitFor(cluster, 'deleted');

  expect(await scene.reasons(cluster)).toContain('grace_annotations_skipped');
  expect(await scene.reasons(cluster)).not.toContain('attention_raised');
});

it.concurrent("a create that always gets 500 asks for a person, in Gardener's words", async () => {
  const cluster = await scene.system.createCluster({ spec: { ...workerlessSpec(), seedName: 'elsewhere' } });
  expect(await needs(cluster, 'garden_refused')).toMatchObject({
    attention: { report: expect.stringContaining('elsewhere') },
    operation: { error: { code: 'garden_refused' } },
  });
});

it.concurrent("a 422 on the confirmation asks for a person, in Gardener's words", async () => {
  const cluster = await scene.system.createReadyCluster();
  await scene.kubectl.setScript(cluster.name, 'outdated-spec');
  await scene.system.deleteCluster(cluster);
  await untilPasses(async () =>
    expect(await needs(cluster, 'garden_refused')).toMatchObject({
      attention: { report: expect.stringContaining('422'), actions: [{ action: 'retry' }] },
      deletion: { nextStep: { action: 'delete', waitsFor: [{ type: 'garden' }] } },
    }),
  );
});

it.concurrent("a deletion that only hangs is not forced on its creation's error", async () => {
  const cluster = await scene.deleting({ script: 'stale-extension-error' });
  await scene.attention(cluster, 'no_listed_error', 'Gardener repeats that error');
  expect(await scene.escalate(cluster, 'force')).toMatchObject({ status: 409, body: { check: 'listed_error' } });
  expect(scene.forces(cluster)).toEqual([]);
});

it.concurrent(
  'throttling that carries a listed code is retried, and then left to a person, who may force',
  async () => {
    const cluster = await scene.deleting({ script: 'delete-error:ERR_INFRA_UNAUTHORIZED+ERR_INFRA_QUOTA_EXCEEDED' });
    // If a slow Gardener was flagged as stalled first, the person stays needed while the retry is on its way.
    await untilPasses(async () =>
      expect((await needs(cluster, 'approval_needed')).deletion).toMatchObject({ retries: 1, nextStep: null }),
    );
    expect(scene.forces(cluster)).toEqual([]);

    bodyOf(await scene.escalate(cluster, 'force'), 202);
    await scene.system.waitFor(cluster, 'deleted');
  },
);

it.concurrent(
  'a create that Gardener retries by itself stays open, and one that has finally failed asks for a person',
  async () => {
    const [limited, failed] = await Promise.all(
      ['rate-limited', 'create-error'].map((script) => scene.system.createCluster({ script })),
    );
    expect((await scene.ended(limited)).status).toBe('succeeded');
    expect(await scene.reasons(limited)).not.toContain('attention_raised');

    await needs(failed, 'operation_failed');
    expect((await scene.ended(await scene.patch(failed, { labels: { team: 'a' } }))).status).toBe('succeeded');
    await scene.ended(await scene.patch(failed, { annotations: { 'dev-garden/script': 'healthy' } }));
    await scene.ask(failed, 'retry');
    expect((await scene.system.waitFor(failed, 'ready')).attention).toBeNull();
  },
);

it.concurrent('a retry during a hang is sent, and no Cleaners are advised where there are none', async () => {
  const cluster = await scene.deleting({ script: 'hang' });
  const stuck = await needs(cluster, 'no_listed_error');
  expect([stuck.attention?.actions, entry(stuck, 'unblock').allowed]).toEqual([[], false]);

  bodyOf(await scene.escalate(cluster, 'retry'), 202);
  await untilPasses(() => expect(scene.retries(cluster)).toHaveLength(1));
});

it.concurrent('every brake shows at once, to a provisioner too, who is advised only what it may do', async () => {
  const team = await callerNamed('team', 'provisioner', 'default');
  // There is no retry, since a force is not offered until Gardener has picked one up.
  const cluster = await scene.deleting({ script: 'delete-error', policy: hasty({ retry: { limit: 0 } }) }, 3600);
  await scene.system.waitFor(cluster, ({ attention, deletion }) => attention && deletion?.nextStep?.action === 'force');
  const { id } = await pause(cluster, 'force');
  const { deletion, attention } = bodyOf(await team.get(`/v1/clusters/${cluster.id}`), 200);
  expect(deletion.nextStep).toMatchObject({
    at: null,
    notBefore: deletion.graceEndsAt,
    waitsFor: [{ type: 'pause', pauseId: id }],
  });
  expect(attention.actions).toEqual([]);
  expect(entry(await scene.system.cluster(cluster), 'force').note).toContain('overrides a pause');

  expect(await bulk(scene.api, 'resume', [cluster.id], true)).toMatchObject([
    { error: { detail: expect.stringContaining('not on hold') } },
  ]);
  expect(bodyOf(await scene.escalate(cluster, 'hold'), 202).deletion.brakes).toMatchObject([
    { type: 'hold' },
    { pauseId: id },
  ]);
  expect(await bulk(scene.api, 'retry', [cluster.id], true)).toMatchObject([
    { error: { detail: expect.stringContaining('on hold') } },
  ]);
  bodyOf(await scene.escalate(cluster, 'retry'), 202);
  expect((await needs(cluster, 'on_hold')).deletion?.nextStep).toMatchObject({
    action: 'retry',
    waitsFor: [{ type: 'hold' }],
  });
});

it.concurrent('a paused deletion is advised to lift the pause, and is offered no retry', async () => {
  const cluster = await scene.system.createReadyCluster({ policy: hasty() });
  const { id } = await pause(cluster, 'deletions');
  await scene.system.deleteCluster(cluster);
  const waiting = await needs(cluster, 'paused');

  expect(waiting.attention?.actions).toMatchObject([{ action: 'lift_pause', pauseId: id }]);
  expect(entry(waiting, 'retry').allowed).toBe(false);
  expect((await scene.diagnosis(cluster)).actions.map(({ action }) => action)).toEqual(['lift_pause', 'restore']);
});

it.concurrent('a force under two approvals waits for a second person, in bulk too', async () => {
  const [ada, bob] = await Promise.all([callerNamed('ada', 'operator'), callerNamed('bob', 'operator')]);
  const cluster = await scene.deleting({
    script: 'delete-error',
    policy: hasty({ ...MANUAL, force: { mode: 'manual', approvals: 2 } }),
  });
  const force = (client: any) =>
    client.post(`/v1/admin/clusters/${cluster.id}/escalations`, { action: 'force', reason: 'the account is closed' });
  await needs(cluster, 'approval_needed');

  await Promise.all([force(ada), force(ada), bulk(ada, 'force', [cluster.id, cluster.id.toUpperCase()])]);
  expect(await bulk(ada, 'force', [cluster.id])).toMatchObject([
    { error: { detail: expect.stringContaining('approved it already') } },
  ]);
  await scene.attention(cluster, 'approval_needed', 'approved by ada');
  const seenByAda = bodyOf(await ada.get(`/v1/clusters/${cluster.id}`), 200);
  expect(seenByAda.deletion).toMatchObject({ approvals: [{ by: 'ada' }], approvalsNeeded: 2, nextStep: null });
  expect(entry(seenByAda, 'force').allowed).toBe(false);
  expect(scene.forces(cluster)).toEqual([]);

  bodyOf(await force(bob), 202);
  expect((await scene.system.waitFor(cluster, 'deleted')).deletion?.approvals).toMatchObject([
    { by: 'ada' },
    { by: 'bob' },
  ]);
  expect(scene.forces(cluster)).toHaveLength(1);
});

it.concurrent('a retained cluster that another installation takes over is woken, and keeps the marks', async () => {
  const cluster = await scene.deleting({ policy: hasty({ retentionSeconds: 3600 }) });
  await scene.system.waitFor(cluster, 'retained');
  const labels = { 'shootkeeper.dev/installation': 'there' };
  await scene.kubectl.patchShoot(cluster.name, { metadata: { labels } });
  await scene.system.waitFor(cluster, 'released');

  const shoot = await scene.kubectl.waitForShoot(cluster.name, ({ spec }) => !spec.hibernation?.enabled);
  expect(shoot.metadata).toMatchObject({ labels, finalizers: expect.arrayContaining(['shootkeeper.dev/history']) });
});
