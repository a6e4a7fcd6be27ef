import { shootManifest } from '../../../apps/devstack/src/garden/admin.js';
import { SCRIPT_ANNOTATION } from '../../../apps/devstack/src/garden/index.js';
import { listen, startReceiver } from '../../events/clients.js';
import { bodyOf, eventually, untilPasses } from '../../support/index.js';
import { hasty } from '../lifecycle/scene.js';
import { specWith, useTeams, verdict } from './teams.js';

const { scene, put, team, move, succeeds } = useTeams({ apis: 2, workers: 1, projects: 2 });
const namespaces = () => scene.system.garden.namespaces;
const adopt = async (body: object) => bodyOf(await scene.api.post('/v1/admin/adoptions', body), 200).items;
const labelsOn = async (cluster: any) => (await scene.shoot(cluster)).metadata.labels;
const pausesOf = async (tenant: string) =>
  (await scene.api.listAll('/v1/admin/pauses')).filter((pause) => [pause.tenant, pause.policy].includes(tenant));

describe('a tenant', () => {
  it.concurrent('sees and uses only its plans and namespaces, and so does an admin who acts for it', async () => {
    await put('plans/hidden', { spec: specWith() });
    const [other, home] = namespaces();
    const own = await team('fenced', { tenant: { plans: ['fenced'], namespaces: [home] } });
    expect((await own.api.listAll('/v1/plans')).map(({ name }) => name)).toEqual(['fenced']);
    expect((await own.api.get('/v1/plans/hidden/schema')).status).toBe(404);
    expect(bodyOf(await own.create(), 202).namespace).toBe(home);
    for (const fields of [{ plan: 'hidden' }, { plan: 'absent' }, { namespace: other }]) {
      expect(verdict(await own.create(fields))).toBe('403 not_entitled');
      const byAdmin = await scene.api.post('/v1/clusters', own.request({ ...fields, tenant: own.name }));
      expect(verdict(byAdmin)).toBe('403 not_entitled');
    }
    await scene.kubectl.createShoot({ name: 'elsewhere' });
    const [{ error }] = await adopt({ shoots: [{ name: 'elsewhere', namespace: other }], tenant: own.name });
    expect(error.code).toBe('not_entitled');
    expect(verdict(await scene.api.delete('/v1/admin/plans/fenced'))).toBe('409 in_use');
    expect(verdict(await scene.api.delete('/v1/admin/tenants/fenced'))).toBe('409 in_use');
  });

  it.concurrent('whose plan is taken away may shrink and delete its cluster, but not grow or restore it', async () => {
    await put('policies/kept', hasty({ retentionSeconds: 3600 }));
    const own = await team('lapsed', { plan: { policy: 'kept' } });
    const cluster = await own.ready();
    await own.putTenant({ plans: [], limits: { clusters: 0, nodes: 0 } });
    expect(verdict(await own.patch(cluster, { parameters: { nodes: 3 } }))).toBe('403 not_entitled');
    await succeeds(bodyOf(await own.patch(cluster, { parameters: { nodes: 1 } }), 202));
    const { allowedActions } = bodyOf(await own.api.delete(`/v1/clusters/${cluster.id}`), 202);
    expect(allowedActions).toContainEqual({
      action: 'restore',
      allowed: false,
      reason: expect.stringMatching(/may not use/),
    });
    expect(verdict(await own.api.post(`/v1/clusters/${cluster.id}/restore`))).toBe('403 not_entitled');
    expect(verdict(await scene.escalate(cluster, 'restore'))).toBe('403 not_entitled');

    // A retained cluster counts already, so no limit stands in the way of its restore.
    await own.putTenant({ limits: { clusters: 0, nodes: 0 } });
    expect(verdict(await own.api.post(`/v1/clusters/${cluster.id}/restore`))).toBe(202);
  });

  it.concurrent('has its labels on new, adopted and existing Shoots, and cannot change them', async () => {
    const own = await team('billed', { tenant: { labels: { 'example.com/cost': '1', old: 'x' } } });
    const cluster = await own.ready({ labels: { 'example.com/cost': '1', mine: 'yes' } });
    expect(await labelsOn(cluster)).toMatchObject({ 'example.com/cost': '1', old: 'x', mine: 'yes' });
    expect(verdict(await own.create({ labels: { old: 'y' } }))).toBe('403 locked');
    for (const labels of [{ old: 'y' }, { old: null }, null]) {
      expect(verdict(await own.patch(cluster, { labels }))).toBe('403 locked');
    }
    await scene.kubectl.createShoot({ name: 'billed-old', labels: { old: 'theirs' } });
    const [{ cluster: adopted }] = await adopt({ shoots: [{ name: 'billed-old' }], tenant: own.name });
    await untilPasses(async () => expect(await labelsOn(adopted)).toMatchObject({ 'example.com/cost': '1', old: 'x' }));

    await own.putTenant({ labels: { 'example.com/cost': '2' } });
    for (const each of [cluster, adopted]) {
      await untilPasses(async () => expect((await labelsOn(each))['example.com/cost']).toBe('2'));
      expect(await labelsOn(each)).not.toHaveProperty('old');
    }
    expect(await scene.system.cluster(cluster)).toMatchObject({ attention: null, operation: cluster.operation });
  });

  it.concurrent('must be declared where the installation says so', async () => {
    await team('declared');
    const strict = scene.system.clientOf(await scene.system.addApi({ SHOOTKEEPER_TENANTS: 'declared' }));
    const create = (tenant: string) => strict.post('/v1/clusters', { name: tenant, plan: 'declared', tenant });
    const cluster = bodyOf(await create('declared'), 202);
    for (const reply of [
      await create('typo'),
      await strict.post('/v1/admin/tokens', { name: 'typo', role: 'provisioner', tenant: 'typo' }),
      await strict.post('/v1/admin/adoptions', { shoots: [{ name: 'any' }], tenant: 'typo' }),
      await strict.post(`/v1/admin/clusters/${cluster.id}/move`, { tenant: 'typo' }),
    ]) {
      expect(bodyOf(reply, 422).errors).toEqual([{ path: 'tenant', message: expect.stringMatching(/no tenant typo/) }]);
    }
  });

  it.concurrent(
    'leaves audit entries, as do plans, policies and pauses, but none for a dry run or a repeat',
    async () => {
      const bodies = {
        policies: [{}, { retentionSeconds: 5 }],
        plans: [{ spec: {} }, { spec: {}, description: 'x' }],
        tenants: [{}, { plans: [] }],
      };
      for (const [kind, [first, second]] of Object.entries(bodies)) {
        await put(`${kind}/audited?dryRun=true`, second);
        for (const body of [first, first, second]) await put(`${kind}/audited`, body);
        bodyOf(await scene.api.delete(`/v1/admin/${kind}/audited`), 200);
      }
      const { id } = bodyOf(
        await scene.api.post('/v1/admin/pauses', { scope: 'force', reason: 'x', tenant: 'audited' }),
        201,
      );
      bodyOf(await scene.api.delete(`/v1/admin/pauses/${id}`), 200);
      const entries = (await scene.api.listAll('/v1/admin/audit')).filter(({ name }) => ['audited', id].includes(name));
      expect(entries.map(({ kind, action }) => `${kind} ${action}`)).toEqual([
        ...['policy', 'plan', 'tenant'].flatMap((kind) => [`${kind} create`, `${kind} update`, `${kind} delete`]),
        ...['pause create', 'pause delete'],
      ]);
      expect(entries[4]).toMatchObject({
        actor: 'admin',
        before: { revision: 1 },
        after: { revision: 2, description: 'x' },
      });
    },
  );
});

describe('a quota', () => {
  it.concurrent('counts a cluster until its Shoot is gone, and names the limit and the use', async () => {
    const own = await team('counted', { tenant: { limits: { clusters: 1 } } });
    const cluster = await own.ready();
    const pause = bodyOf(
      await scene.api.post('/v1/admin/pauses', { scope: 'deletions', reason: 'x', tenant: own.name }),
      201,
    );
    await scene.system.deleteCluster(cluster);
    expect((await own.create()).body).toMatchObject({
      status: 409,
      code: 'quota_exceeded',
      quota: 'clusters',
      limit: 1,
      used: 1,
    });
    expect((await own.create({ name: cluster.name })).body).toMatchObject({
      code: 'name_taken',
      clusterId: cluster.id,
    });
    bodyOf(await scene.api.delete(`/v1/admin/pauses/${pause.id}`), 200);
    await scene.system.waitFor(cluster, 'deleted');
    expect(await own.usage()).toEqual({ clusters: 0, nodes: 0 });
    expect(verdict(await own.create())).toBe(202);
  });

  it.concurrent('meets every way in: a whole spec, a manifest, an override, an adoption and its dry run', async () => {
    await put('tenants/default', { limits: { nodes: 3 } });
    const spec = specWith({ maximum: 4 });
    for (const body of [{ name: 'whole', spec }, shootManifest({ name: 'manifest', spec })]) {
      expect(verdict(await scene.api.post('/v1/clusters', body))).toBe('409 quota_exceeded');
    }
    const shoots = [{ name: 'first' }, { name: 'second' }];
    for (const { name } of shoots) await scene.kubectl.createShoot({ name, spec: specWith() });
    let items: any[] = [];
    for (const dryRun of [true, false, true]) {
      items = await adopt({ shoots, dryRun });
      expect(items.map(({ error }) => error?.code)).toEqual([undefined, 'quota_exceeded']);
    }
    const grown = await scene.api.patch(`/v1/clusters/${items[0].cluster.id}?override=true`, {
      spec: { provider: spec.provider },
    });
    expect(grown.body).toMatchObject({ code: 'quota_exceeded', quota: 'nodes', limit: 3, used: 2, requested: 2 });
  });

  it.concurrent(
    'counts the larger size until a shrink is on the Shoot, and a row that an earlier release wrote',
    async () => {
      const own = await team('shrunk', { tenant: { limits: { nodes: 5 } } });
      const cluster = await own.ready({ parameters: { nodes: 5 } });
      await scene.system.database.query('UPDATE clusters SET terms = NULL WHERE id = $1', [cluster.id]);
      expect(await own.usage()).toEqual({ clusters: 1, nodes: 5 });
      const pause = bodyOf(
        await scene.api.post('/v1/admin/pauses', { scope: 'all', reason: 'x', tenant: own.name }),
        201,
      );
      const shrinking = bodyOf(await own.patch(cluster, { parameters: { nodes: 1 } }), 202);
      expect(verdict(await own.create())).toBe('409 quota_exceeded');
      bodyOf(await scene.api.delete(`/v1/admin/pauses/${pause.id}`), 200);
      await succeeds(shrinking);
      expect(verdict(await own.create())).toBe(202);
    },
  );

  it.concurrent('counts the size on the Shoot when a deletion has overtaken a shrink', async () => {
    const own = await team('overtaken');
    const cluster = await own.ready({ parameters: { nodes: 5 } });
    await scene.kubectl.annotate(cluster.name, { [SCRIPT_ANNOTATION]: 'manual' });
    const pause = bodyOf(
      await scene.api.post('/v1/admin/pauses', { scope: 'all', reason: 'x', tenant: own.name }),
      201,
    );
    bodyOf(await own.patch(cluster, { parameters: { nodes: 1 } }), 202);
    await scene.system.deleteCluster(cluster);
    bodyOf(await scene.api.delete(`/v1/admin/pauses/${pause.id}`), 200);
    await scene.started(cluster);
    expect((await scene.shoot(cluster)).spec.provider.workers).toMatchObject([{ maximum: 5 }]);
    expect(await own.usage()).toEqual({ clusters: 1, nodes: 5 });
  });

  it.concurrent.each([1, 2, 3])('holds exactly under random requests at once on two apis (seed %i)', async (seed) => {
    let state = seed * 7919;
    const below = (limit: number) => (state = (state * 48271) % 2147483647) % limit;
    const limits = { clusters: 3 + below(4), nodes: 12 + below(10) };
    const own = await team(`race${seed}`, { tenant: { limits } });
    const donor = await team(`donor${seed}`);
    const apis = scene.system.apis.slice(0, 2).map((api) => scene.system.clientOf(api));
    // With no Shoots, a size changes at the very commit, so the sums below are exact.
    for (const { name } of [own, donor]) {
      bodyOf(await scene.api.post('/v1/admin/pauses', { scope: 'all', reason: 'counting', tenant: name }), 201);
    }
    const measure = async () => {
      const clusters = await own.api.listAll('/v1/clusters');
      const nodes = clusters.reduce((sum, { spec }) => sum + spec.provider.workers[0].maximum, 0);
      return { ids: clusters.map(({ id }) => id), usage: { clusters: clusters.length, nodes } };
    };

    const verdicts = new Set();
    for (let round = 0; round < 5; round++) {
      const { ids } = await measure();
      const gift = bodyOf(await donor.create(), 202);
      const anyRequest = () => {
        const [api, parameters, id] = [apis[below(2)], { nodes: 1 + below(6) }, ids[below(ids.length || 1)]];
        const kind = id ? below(8) : 0;
        if (kind < 3) return api.as(own.token).post('/v1/clusters', own.request({ parameters }));
        if (kind < 6) return api.as(own.token).patch(`/v1/clusters/${id}`, { parameters });
        if (kind < 7) return api.post(`/v1/admin/clusters/${gift.id}/move`, { tenant: own.name, plan: own.name });
        return api.post(`/v1/admin/clusters/${id}/release`);
      };
      for (const reply of await Promise.all(Array.from({ length: 12 }, anyRequest))) {
        verdicts.add(verdict(reply));
        const { code, limit, used, requested } = reply.body;
        if (code === 'quota_exceeded') expect(used + requested).toBeGreaterThan(limit);
        if (code === 'quota_exceeded') expect(used).toBeLessThanOrEqual(limit);
      }
      const { usage } = await measure();
      expect(await own.usage()).toEqual(usage);
      expect(usage.clusters).toBeLessThanOrEqual(limits.clusters);
      expect(usage.nodes).toBeLessThanOrEqual(limits.nodes);
    }
    expect([...verdicts]).toEqual(expect.arrayContaining([202, '409 quota_exceeded']));
    expect([200, 202, '409 quota_exceeded', '409 invalid_state']).toEqual(expect.arrayContaining([...verdicts]));
  });
});

describe('a budget of deletions', () => {
  it.concurrent("of a tenant pauses that tenant alone, and its excess takes nothing from the policy's", async () => {
    await put('policies/shared', hasty({ maxDeletionsPerHour: 3 }));
    const plan = { policy: 'shared' };
    const wild = await team('wild', { plan, tenant: { limits: { deletionsPerHour: 1 } } });
    const calm = await team('calm', { plan });
    const [theirs, others] = await Promise.all([wild, calm].map((own) => Promise.all([own.ready(), own.ready()])));
    await Promise.all(theirs.map((cluster) => scene.system.deleteCluster(cluster)));
    const pause = await eventually(async () => (await pausesOf('wild'))[0]);
    expect(pause).toMatchObject({ scope: 'deletions', tenant: 'wild', policy: null, actor: 'shootkeeper' });
    for (const cluster of others) await scene.system.waitFor(await scene.system.deleteCluster(cluster), 'deleted');
    await eventually(async () => (await wild.usage()).clusters === 1);
    expect([theirs.flatMap(scene.deletes).length, await pausesOf('shared')]).toEqual([1, []]);
    expect(await scene.api.listAll('/v1/admin/audit?kind=pause&tenant=wild')).toMatchObject([{ actor: 'shootkeeper' }]);

    await put('policies/shared', hasty());
    bodyOf(await scene.api.delete(`/v1/admin/pauses/${pause.id}`), 200);
    await eventually(async () => (await wild.usage()).clusters === 0);
  });

  it.concurrent('counts a cluster once, however often it is deleted and restored', async () => {
    await put('policies/undecided', hasty({ retentionSeconds: 3600, maxDeletionsPerHour: 2 }));
    const own = await team('undecided', { plan: { policy: 'undecided' }, tenant: { limits: { deletionsPerHour: 1 } } });
    const cluster = await own.ready();
    for (let round = 0; round < 4; round++) {
      await scene.system.waitFor(await scene.system.deleteCluster(cluster), 'retained');
      await succeeds(await scene.ask(cluster, 'restore'));
    }
    expect(await pausesOf('undecided')).toEqual([]);
  });
});

describe('a move to another tenant', () => {
  let receiver: Awaited<ReturnType<typeof startReceiver>>;
  beforeAll(async () => {
    receiver = await startReceiver((response) => response.writeHead(500).end());
  });
  afterAll(() => receiver?.close());

  it.concurrent('keeps the cluster whole, and leaves the old tenant nothing of it', async () => {
    const from = await team('giver', { tenant: { labels: { owner: 'giver', only: 'giver' } } });
    const to = await team('taker', { tenant: { labels: { owner: 'taker' } } });
    await put('webhooks/giver', { url: receiver.url, secret: receiver.secret, tenant: from.name });
    // A stream that stays open keeps the latest events in the api's memory.
    const fleet = await listen(`${scene.api.url}/v1/events`, scene.system.token);
    const body = from.request({ deletionProtection: true, expiresAt: '2999-01-01T00:00:00.000Z', externalId: 'key' });
    const create = () => from.api.post('/v1/clusters', body, { headers: { 'idempotency-key': 'first' } });
    const cluster = await scene.system.waitFor(bodyOf(await create(), 202), 'ready');
    const history = await scene.system.transitions(cluster);

    const { changes } = bodyOf(await move(cluster, { tenant: to.name, dryRun: true }), 200);
    expect(changes).toEqual([
      { path: 'labels.only', from: 'giver', to: null },
      { path: 'labels.owner', from: 'giver', to: 'taker' },
      { path: 'tenant', from: 'giver', to: 'taker' },
    ]);
    expect((await scene.system.cluster(cluster)).tenant).toBe(from.name);
    const moved = bodyOf(await move(cluster, { tenant: to.name }), 200);
    const { id, plan, deletionProtection, expiresAt, externalId } = cluster;
    expect(moved).toMatchObject({ id, plan, deletionProtection, expiresAt, externalId, tenant: to.name });

    const paths = ['', '/transitions', '/operations'].map((part) => `/v1/clusters/${id}${part}`);
    for (const path of [...paths, `/v1/operations/${cluster.operation!.id}`]) {
      expect([(await from.api.get(path)).status, (await to.api.get(path)).status]).toEqual([404, 200]);
    }
    const replay = await create();
    expect([verdict(replay), JSON.stringify(replay.body).includes(id)]).toEqual(['409 name_taken', false]);
    expect((await scene.api.get('/v1/admin/webhooks/giver')).body.deliveries.pending).toBe(0);
    const audited = async ({ name }) =>
      (await scene.api.listAll(`/v1/admin/audit?clusterId=${id}&tenant=${name}`)).map(
        ({ action, after }) => `${action} ${after.tenant}`,
      );
    expect([await audited(from), await audited(to)]).toEqual([['create giver', 'move_out taker'], ['move taker']]);
    expect([await from.usage(), await to.usage()]).toEqual([
      { clusters: 0, nodes: 0 },
      { clusters: 1, nodes: 2 },
    ]);

    const [old, current] = await Promise.all(
      [from, to].map(({ token }) => listen(`${scene.api.url}/v1/events`, token, '0')),
    );
    const later = bodyOf(await from.create(), 202);
    await eventually(() => old.events.length > 0 && current.events.some(({ data }) => data.reason === 'moved'));
    expect(new Set(old.events.map(({ data }) => data.clusterId))).toEqual(new Set([later.id]));
    expect(current.events.slice(0, history.length).map(({ data }) => data)).toEqual(history);
    await succeeds(moved);
    expect(await labelsOn(cluster)).toMatchObject({ owner: 'taker' });
    expect(await labelsOn(cluster)).not.toHaveProperty('only');
    for (const each of [fleet, old, current]) each.close();
  });

  it.concurrent("meets the other tenant's plans, namespaces, quota and external ids", async () => {
    const [from, to] = [await team('leaver'), await team('picky')];
    const cluster = await from.ready({ externalId: 'key' });
    for (const [tenant, expected] of [
      [{ plans: ['picky'] }, '403 not_entitled'],
      [{ namespaces: [namespaces()[1]] }, '403 not_entitled'],
      [{ limits: { nodes: 1 } }, '409 quota_exceeded'],
    ] as const) {
      await to.putTenant(tenant);
      expect(verdict(await move(cluster, { tenant: to.name }))).toBe(expected);
    }
    await to.putTenant({});
    const twins = [cluster, await from.ready()];
    const replies = await Promise.all(twins.map((each) => move(each, { tenant: to.name, externalId: 'one' })));
    expect(replies.map(verdict).sort()).toEqual([200, '409 external_id_taken']);
    expect(verdict(await move(cluster, {}))).toBe('422 invalid');
    expect(bodyOf(await move(cluster, { externalId: null }), 200).externalId).toBeNull();
    await scene.system.deleteCluster(cluster);
    expect(verdict(await move(cluster, { tenant: 'anyone' }))).toBe('409 invalid_state');
  });
});
