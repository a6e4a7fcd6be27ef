// The steps of one upgrade, in order: 0.1.0 alone, the migration under it, both versions, a rollback, and this version alone.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import type { Cluster } from '@app/contract';
import { specWithWorkers, workerlessSpec } from '../../apps/devstack/src/garden/index.js';
import { runProgram, shootkeeperCommand, type Service } from '../../apps/devstack/src/programs/index.js';
import { bodyOf, eventually, startSystem, untilPasses, type ApiClient, type System } from '../support/index.js';
import { buildRelease, hasCommit } from '../upgrade/built-release.js';
import { createReady, deedsOn, leaksOf, needs, PATIENTLY, reach } from './support/observe.js';
import { POLICIES, storePolicies } from './support/policies.js';

const COMMIT = 'deac175ade849269b91f26fedfa401e47af8dfa3';
const BUILD_TIMEOUT_MS = 900_000;
const DELETED = { creates: 1, deletes: 1, forces: 0 };

const canBuild = hasCommit(COMMIT);
if (!canBuild)
  process.stderr.write(`SKIPPED: the upgrade from 0.1.0 needs commit ${COMMIT}. Run git fetch --unshallow.\n`);

(canBuild ? describe : describe.skip)('an upgrade from a running 0.1.0', () => {
  let system: System;
  let workers: { old: Service; next: Service };
  let apis: { old: ApiClient; next: ApiClient };
  let begun: Record<'graceful' | 'approved' | 'held' | 'uncoded' | 'retained' | 'bystander', Cluster>;
  const delivered = new Set<string>();
  const receiver = createServer(async (request, response) => {
    delivered.add(String(((await json(request)) as any).data.id));
    response.end();
  });

  const escalate = (api: ApiClient, { id }: Cluster, action: string) =>
    api.post(`/v1/admin/clusters/${id}/escalations`, { action, reason: 'testing' });
  const create = async (api: ApiClient, name: string, fields: object = {}): Promise<Cluster> =>
    bodyOf(
      await api.post('/v1/clusters', { name, plan: 'small', ...fields }, { headers: { 'idempotency-key': name } }),
      202,
    );
  const remove = async (api: ApiClient, { id }: Cluster) => bodyOf(await api.delete(`/v1/clusters/${id}`), 202);

  async function runOnly(version: keyof typeof workers) {
    await workers[version === 'old' ? 'next' : 'old'].stop();
    if (!workers[version].running) await workers[version].start();
  }

  beforeAll(async () => {
    system = await startSystem({ workers: 1, progressWrites: 0, release: await buildRelease(COMMIT) });
    await once(receiver.listen(0, '127.0.0.1'), 'listening');
    const url = `http://127.0.0.1:${(receiver.address() as AddressInfo).port}`;
    bodyOf(
      await system.api.put('/v1/admin/webhooks/all', { url, secret: `whsec_${btoa('a secret of 24 bytes long')}` }),
      200,
    );
    await storePolicies(system);
    const asking = { ...POLICIES.hasty, force: { ...POLICIES.hasty.force, mode: 'manual' } };
    bodyOf(await system.api.put('/v1/admin/policies/asking', asking), 200);
    bodyOf(await system.api.put('/v1/admin/plans/small', { spec: workerlessSpec(), policy: 'hasty' }), 200);

    const [graceful, approved, held, uncoded, retained, bystander] = await Promise.all([
      createReady(system, { name: 'graceful', policy: 'patient', script: 'manual' }),
      createReady(system, { name: 'approved', policy: 'asking', script: 'delete-error' }),
      createReady(system, { name: 'held', policy: 'asking', script: 'delete-error' }),
      createReady(system, { name: 'uncoded', policy: 'hasty', script: 'text-only' }),
      createReady(system, { name: 'retained', policy: 'retaining' }),
      createReady(system, { name: 'bystander', policy: 'hasty' }),
    ]);
    begun = { graceful, approved, held, uncoded, retained, bystander };
    for (const cluster of [graceful, approved, held, uncoded, retained]) await system.deleteCluster(cluster);
    await reach(system, graceful, ({ deletion }) => deletion?.startedAt);
    for (const cluster of [approved, held]) await reach(system, cluster, needs('approval_needed'));
    await reach(system, retained, 'retained');
    bodyOf(await escalate(system.api, held, 'hold'), 202);
  }, BUILD_TIMEOUT_MS);

  // This is where the witness judges what both versions have sent.
  afterAll(async () => {
    receiver.close().closeAllConnections();
    await system?.stop();
  });

  it('keeps serving on its open connections while the database is migrated', async () => {
    const migrations = async () => (await system.database.query('SELECT FROM _prisma_migrations')).length;
    const before = await migrations();
    const during = await create(system.api, 'during');
    await runProgram({ command: process.execPath, args: [shootkeeperCommand(), 'migrate'], env: system.env });
    expect(await migrations()).toBeGreaterThan(before);
    for (const cluster of [during, await create(system.api, 'after')]) {
      await reach(system, await system.deleteCluster(await reach(system, cluster, 'ready')), 'deleted');
      expect(deedsOn(system, cluster)).toEqual(DELETED);
    }
  });

  it('shows the same clusters through both apis', async () => {
    const [api, worker] = await Promise.all([system.addApi(), system.addWorker()]);
    workers = { old: system.workers[0]!, next: worker };
    apis = { old: system.api, next: system.clientOf(api) };
    await system.waitUntilReady();
    const gist = ({ id, state, spec, attention, deletion }: Cluster) => {
      return { id, state, spec, attention: attention?.reason, startedAt: deletion?.startedAt, hold: deletion?.hold };
    };
    await untilPasses(async () => {
      const [old, next] = [await apis.old.listAll('/v1/clusters'), await apis.next.listAll('/v1/clusters')];
      expect(old).toHaveLength(Object.keys(begun).length);
      expect(next.map(gist)).toEqual(old.map(gist));
    });
  });

  it('creates, deletes and forces each Shoot once while both versions work', async () => {
    const lives = Array.from({ length: 12 }, async (_, index) => {
      const [first, second] = index % 2 === 0 ? [apis.old, apis.next] : [apis.next, apis.old];
      const forces = index % 3 === 0 ? 1 : 0;
      const cluster = await create(first, `both${index}`);
      expect((await create(second, cluster.name)).id).toBe(cluster.id);
      await reach(system, cluster, 'ready');
      if (forces) await system.garden.admin.setScript(cluster.name, 'delete-error');
      await remove(second, cluster);
      await reach(system, cluster, 'deleted');
      expect(deedsOn(system, cluster)).toEqual({ ...DELETED, forces });
      expect(await leaksOf(system, cluster)).toHaveLength(forces);
    });
    await Promise.all(lives);
  });

  it.each([
    ['next', 'old'],
    ['old', 'next'],
  ] as const)('lets the %s worker begin deletions that the %s worker ends', async (first, second) => {
    await runOnly(first);
    const [stuck, retained] = await Promise.all([
      createReady(system, { name: `stuck-${first}`, policy: 'asking', script: 'delete-error' }),
      createReady(system, { name: `kept-${first}`, policy: 'retaining' }),
    ]);
    for (const cluster of [stuck, retained]) await remove(apis[second], cluster);
    await reach(system, stuck, needs('approval_needed'));
    await reach(system, retained, 'retained');

    // With no worker, the jobs wait in Redis as this api wrote them.
    await workers[first].stop();
    bodyOf(await escalate(apis[first], stuck, 'force'), 202);
    bodyOf(await apis[first].post(`/v1/clusters/${retained.id}/restore`), 202);
    await runOnly(second);
    await reach(system, stuck, 'deleted');
    await reach(system, retained, 'ready');
    expect(deedsOn(system, stuck)).toEqual({ ...DELETED, forces: 1 });
    expect(deedsOn(system, retained)).toEqual({ ...DELETED, deletes: 0 });
  });

  it('starts on the migrated schema, and obeys a hold and a pause from this version', async () => {
    await system.apis[0]!.restart();
    await runOnly('old');
    const [held, paused] = await Promise.all([
      createReady(system, { name: 'new-hold', policy: 'patient', script: 'delete-error' }),
      createReady(system, { name: 'paused', policy: 'hasty', tenant: 'paused' }),
    ]);
    bodyOf(await apis.next.post('/v1/admin/pauses', { scope: 'deletions', tenant: 'paused', reason: 'testing' }), 201);
    for (const cluster of [held, paused]) await remove(apis.next, cluster);
    await reach(system, held, ({ deletion }) => deletion?.startedAt);
    bodyOf(await escalate(apis.next, held, 'hold'), 202);
    bodyOf(await apis.next.delete(`/v1/clusters/${held.id}?gracePeriodSeconds=0`), 202);
    await reach(system, held, needs('on_hold'));
    await reach(system, paused, needs('paused'));
    expect([deedsOn(system, held), deedsOn(system, paused)]).toEqual([DELETED, { ...DELETED, deletes: 0 }]);
  });

  it('refuses a revoked token and an operator, but knows no expiry, quota or audit log', async () => {
    const issue = async (name: string, fields: object) =>
      bodyOf(await apis.next.post('/v1/admin/tokens', { name, ...fields }), 201);
    const statuses = (token: string) =>
      Promise.all([apis.old, apis.next].map(async (api) => (await api.as(token).get('/v1/clusters')).status));
    const revoked = await issue('revoked', { role: 'viewer' });
    await apis.next.delete(`/v1/admin/tokens/${revoked.id}`);
    expect(await statuses(revoked.token)).toEqual([401, 401]);
    expect(await statuses((await issue('on-call', { role: 'operator' })).token)).toEqual([403, 200]);
    const expired = await issue('expired', { role: 'viewer' });
    await system.database.query(`UPDATE tokens SET expires_at = now() WHERE id = $1`, [expired.id]);
    expect(await statuses(expired.token)).toEqual([200, 401]);

    bodyOf(await apis.next.put('/v1/admin/tenants/small', { limits: { clusters: 1 } }), 200);
    for (const name of ['quota1', 'quota2']) await create(apis.old, name, { tenant: 'small' });
    expect(bodyOf(await apis.next.get('/v1/admin/tenants/small'), 200).usage.clusters).toBe(2);
    expect(await apis.next.listAll('/v1/admin/audit?kind=cluster&tenant=small')).toEqual([]);
  });

  it('counts the nodes that its api adds, and gives its clusters the revision that they were made from', async () => {
    const provider = (maximum: number) => ({
      workers: [{ name: 'pool', machine: { type: 'local' }, minimum: 1, maximum }],
    });
    const spec = specWithWorkers();
    for (const overridable of [[], ['provider.workers']]) {
      bodyOf(await apis.next.put('/v1/admin/plans/sized', { spec, overridable }), 200);
    }
    bodyOf(await apis.next.put('/v1/admin/tenants/sized', {}), 200);
    bodyOf(await apis.next.post('/v1/admin/pauses', { scope: 'all', tenant: 'sized', reason: 'Counting' }), 201);
    const fields = { tenant: 'sized', plan: 'sized', spec: { provider: provider(2) } };
    const [ours, theirs] = [await create(apis.next, 'sized1', fields), await create(apis.old, 'sized2', fields)];
    bodyOf(await apis.old.patch(`/v1/clusters/${ours.id}`, { spec: { provider: provider(7) } }), 202);
    expect(bodyOf(await apis.next.get('/v1/admin/tenants/sized'), 200).usage).toEqual({ clusters: 2, nodes: 9 });
    expect((await apis.next.get(`/v1/clusters/${theirs.id}`)).body).toMatchObject({ planRevision: 2, outdated: false });
  });

  it('finishes what 0.1.0 began before the migration, and leaves the rest alone', async () => {
    await system.apis[0]!.stop();
    await runOnly('next');
    const { graceful, approved, held, uncoded, retained, bystander } = begun;
    await system.garden.admin.finishDeletion(graceful.name);
    bodyOf(await escalate(apis.next, approved, 'force'), 202);
    bodyOf(await apis.next.post(`/v1/clusters/${retained.id}/restore`), 202);
    for (const cluster of [graceful, approved]) await reach(system, cluster, 'deleted');
    await reach(system, retained, 'ready');
    await reach(system, uncoded, needs('no_listed_error'));
    expect((await system.cluster(held)).deletion?.hold).toBe(true);
    expect([graceful, approved, held, uncoded].map((cluster) => deedsOn(system, cluster).forces)).toEqual([0, 1, 0, 0]);
    expect(system.garden.audit.writes(bystander.name)).toHaveLength(1);
  });

  it('has delivered every transition to the webhook, and logged no error in either version', async () => {
    const transitions = await system.database.query('SELECT id::text FROM transitions');
    await eventually(() => transitions.every(({ id }) => delivered.has(id)), PATIENTLY);
    const lines = Object.values(system.logs()).flatMap((log) => log.split('\n'));
    expect(lines.filter((line) => /"level":"(error|fatal)"/.test(line))).toEqual([]);
  });
});
