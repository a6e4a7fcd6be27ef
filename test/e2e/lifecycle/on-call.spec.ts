import { specWithWorkers } from '../../../apps/devstack/src/garden/index.js';
import { bodyOf, eventually, untilPasses } from '../../support/index.js';
import { hasty, useScene } from './scene.js';

const scene = useScene({ env: { SHOOTKEEPER_GARDEN_QPS: '0' }, progressWrites: 1 });
const putPolicy = async (name: string, policy: object) =>
  bodyOf(await scene.api.put(`/v1/admin/policies/${name}`, policy), 200);
const deletions = async (query: string) => bodyOf(await scene.api.get(`/v1/admin/deletions?${query}`), 200);
const pauseOf = (policy: string) =>
  eventually(async () => (await scene.api.listAll('/v1/admin/pauses')).find((p) => p.policy === policy) ?? false);
const lift = async ({ id }: any) => bodyOf(await scene.api.delete(`/v1/admin/pauses/${id}`), 200);
const bulk = (body: object) => scene.api.post('/v1/admin/escalations', { reason: 'on call', ...body });
const countOf = async (query: string) => (await scene.api.listAll(`/v1/clusters?${query}`)).length;

async function fleet(size: number, cluster: any) {
  const created = await Promise.all(Array.from({ length: size }, () => scene.system.createCluster(cluster)));
  await untilPasses(async () => expect(await countOf(`tenant=${cluster.tenant}&state=ready`)).toBe(size), {
    timeoutMs: 120_000,
  });
  return created;
}

describe('the night when one expired credential fails forty deletions', () => {
  it('takes one request to see and one to fix, and nothing is forced', async () => {
    await putPolicy('forty', hasty({ grace: { defaultSeconds: 3600 }, retry: { limit: 0 } }));
    const spec = { ...specWithWorkers(), credentialsBindingName: 'expired' };
    const clusters = await fleet(40, {
      tenant: 'forty',
      policy: 'forty',
      spec,
      script: 'delete-error:ERR_INFRA_UNAUTHENTICATED,unreachable',
    });
    for (const cluster of clusters) await scene.system.deleteCluster(cluster);

    await untilPasses(async () =>
      expect((await deletions('stuck=true&limit=1')).counts).toEqual({
        attention: { deletion_failing: 40 },
        errorCode: { ERR_INFRA_UNAUTHENTICATED: 40 },
        credentialsBinding: { expired: 40 },
      }),
    );
    const firstPage = await deletions('credentialsBinding=expired&limit=30');
    const secondPage = await deletions(`credentialsBinding=expired&cursor=${firstPage.next}`);
    expect([...firstPage.items, ...secondPage.items].map(({ id }) => id)).toEqual(clusters.map(({ id }) => id));
    const matching = async (query: string) => (await deletions(query)).items.length;
    const after = encodeURIComponent(secondPage.items[0].deletion.requestedAt);
    const filters = [
      'stuck=false',
      'attention=overdue',
      'errorCode=ERR_INFRA_UNAUTHORIZED',
      'tenant=other',
      'requestedBy=garden',
    ];
    expect(await Promise.all([...filters, `requestedAfter=${after}`, 'requestedBy=admin'].map(matching))).toEqual([
      0, 0, 0, 0, 0, 9, 40,
    ]);

    await Promise.all(clusters.map(({ name }) => scene.kubectl.setScript(name, 'healthy')));
    const retry = {
      action: 'retry',
      selector: { credentialsBinding: 'expired', errorCode: 'ERR_INFRA_UNAUTHENTICATED' },
    };
    expect(await bulk({ ...retry, expectedCount: 39 })).toMatchObject({
      status: 409,
      body: { code: 'count_mismatch', count: 40 },
    });
    expect(bodyOf(await bulk({ ...retry, dryRun: true }), 200).items).toHaveLength(40);
    expect(await scene.reasons(clusters[0])).not.toContain('retry_requested');
    expect(bodyOf(await bulk({ ...retry, expectedCount: 40 }), 200).items.filter(({ error }: any) => error)).toEqual(
      [],
    );

    await untilPasses(async () => expect(await countOf('tenant=forty&state=deleted')).toBe(40));
    expect(clusters.flatMap(scene.forces)).toEqual([]);
    expect(await scene.system.transitions(clusters[0])).toContainEqual(
      expect.objectContaining({ reason: 'retry_requested', actor: 'admin', message: 'on call' }),
    );
  });
});

describe('the night when a script deletes every cluster', () => {
  it.concurrent.each([
    ['with retention, all come back', 3600, 10],
    ['without it, all but the budget come back', 0, 7],
  ])('stops at the budget exactly; %s', async (_name, retentionSeconds, survivors) => {
    const tenant = `script-${retentionSeconds}`;
    await putPolicy(tenant, hasty({ retentionSeconds, maxDeletionsPerHour: 3 }));
    const clusters = await fleet(10, { tenant, policy: tenant });
    await Promise.all(clusters.map((cluster) => scene.system.deleteCluster(cluster)));

    expect(await pauseOf(tenant)).toMatchObject({ scope: 'deletions', actor: 'shootkeeper' });
    await untilPasses(async () =>
      expect((await deletions(`tenant=${tenant}`)).counts.attention).toEqual({ paused: 7 }),
    );
    await untilPasses(async () => expect(await countOf(`tenant=${tenant}&state=retained,deleted`)).toBe(3));
    expect(clusters.filter(({ name }) => scene.landed(name).length > 1)).toHaveLength(3);

    bodyOf(
      await bulk({ action: 'restore', selector: { tenant, requestedBy: 'admin' }, expectedCount: survivors }),
      200,
    );
    await untilPasses(async () =>
      expect(await countOf(`tenant=${tenant}&state=ready&attention=false`)).toBe(survivors),
    );
  });
});

describe('brakes', () => {
  it.concurrent("the force budget pauses exactly; an admin's force does not count; lifting resets it", async () => {
    await putPolicy('two-forces', hasty({ retry: { limit: 0 }, force: { maxPerHour: 2 } }));
    const clusters = await fleet(5, { tenant: 'two-forces', policy: 'two-forces', script: 'delete-error' });
    await Promise.all(clusters.map((cluster) => scene.system.deleteCluster(cluster)));
    const pause = await pauseOf('two-forces');
    await untilPasses(async () =>
      expect((await deletions('tenant=two-forces&attention=paused')).items).toHaveLength(3),
    );
    await untilPasses(async () => expect(await countOf('tenant=two-forces&state=deleted')).toBe(2));
    expect([pause.scope, clusters.flatMap(scene.forces).length]).toEqual(['force', 2]);

    const [chosen] = (await deletions('tenant=two-forces')).items;
    await eventually(async () => bodyOf(await scene.escalate(chosen, 'force'), 202));
    await scene.system.waitFor(chosen, 'deleted');
    await lift(pause);
    await untilPasses(async () => expect(await countOf('tenant=two-forces&state=deleted')).toBe(5));
    expect((await scene.api.listAll('/v1/admin/pauses')).filter(({ policy }) => policy === 'two-forces')).toEqual([]);
  });

  it.concurrent('a hold stops the force and refuses an admin; after it comes another last retry', async () => {
    const cluster = await scene.started(
      await scene.deleting({ script: 'delete-error', policy: hasty({ retry: { limit: 0 } }) }, 3600),
    );
    expect(bodyOf(await scene.escalate(cluster, 'hold'), 202).deletion.hold).toBe(true);
    await scene.system.deleteCluster(cluster, 0);
    await scene.attention(cluster, 'on_hold');
    expect((await scene.escalate(cluster, 'force')).body).toMatchObject({
      code: 'force_not_allowed',
      check: 'no_hold',
    });
    expect([...scene.retries(cluster), ...scene.forces(cluster)]).toEqual([]);

    await scene.escalate(cluster, 'resume');
    await scene.system.waitFor(cluster, 'deleted');
    expect([scene.retries(cluster).length, scene.forces(cluster).length]).toEqual([1, 1]);
  });

  it.concurrent("a pause of scope all accepts a tenant's requests and writes nothing until it is lifted", async () => {
    const existing = await scene.system.createReadyCluster({ tenant: 'frozen' });
    const pause = bodyOf(
      await scene.api.post('/v1/admin/pauses', { scope: 'all', reason: 'restoring', tenant: 'frozen' }),
      201,
    );
    const created = await scene.system.createCluster({ tenant: 'frozen' });
    await scene.system.deleteCluster(existing);
    for (const cluster of [created, existing])
      expect((await scene.attention(cluster, 'paused')).attention?.advice).toContain(pause.id);
    await scene.system.createReadyCluster({ tenant: 'not-frozen' });
    expect([scene.landed(created.name).length, scene.landed(existing.name).length]).toEqual([0, 1]);

    await lift(pause);
    await scene.system.waitFor(created, 'ready');
    await scene.system.waitFor(existing, 'deleted');
  });

  it.concurrent('a bulk request does the rest when one id is bad, and reports that one', async () => {
    const [deleting, ready] = await Promise.all([
      scene.deleting({ script: 'manual' }, 3600).then(scene.started),
      scene.system.createReadyCluster(),
    ]);
    const clusterIds = ['not-an-id', deleting.id, ready.id, '00000000-0000-4000-8000-000000000000'];
    const { items } = bodyOf(await bulk({ action: 'hold', clusterIds }), 200);

    expect(items.map(({ error }: any) => error?.code)).toEqual(['not_found', undefined, 'invalid_state', 'not_found']);
    expect((await scene.system.cluster(deleting)).deletion?.hold).toBe(true);
  });
});

describe('a diagnosis', () => {
  it.concurrent(
    'names the stage, each error, what is stuck inside, the checks, and the mildest action first',
    async () => {
      const policy = hasty({ retry: { limit: 0 }, unblock: ['terminating-pods'] });
      const cluster = await scene.system.createReadyCluster({ script: 'delete-error', policy });
      const inside = await scene.kubectl.inside(cluster.name);
      await inside.createPod({ name: 'db', terminatingForSeconds: 60, finalizers: ['example.org/drain'] });
      await scene.system.deleteCluster(cluster, 3600);
      await scene.attention(cluster, 'deletion_failing');
      const { summary, blockers, force, actions } = await eventually(async () => {
        const diagnosis = await scene.diagnosis(cluster);
        return !diagnosis.blockers.some(({ type }: any) => type.endsWith('unreachable')) && diagnosis;
      });

      expect(summary).toContain('Delete is Failed');
      expect(blockers).toEqual([
        expect.objectContaining({ type: 'stage', since: expect.any(String) }),
        expect.objectContaining({ type: 'error', codes: ['ERR_INFRA_DEPENDENCIES'], ofThisDeletion: true }),
        expect.objectContaining({ type: 'finalizer', finalizers: ['gardener'] }),
        expect.objectContaining({
          type: 'terminating',
          finalizers: ['example.org/drain'],
          object: expect.objectContaining({ name: 'db' }),
        }),
      ]);
      expect(force.allowed).toBe(true);
      expect(force.checks).toContainEqual(
        expect.objectContaining({ name: 'grace_over', passed: false, bindsAdmin: false }),
      );
      expect(actions.map(({ action }: any) => action)).toEqual(['retry', 'hold', 'unblock', 'force']);
    },
  );

  it.concurrent('answers though the cluster does not, and marks an old error as not of this deletion', async () => {
    const cluster = await scene.started(await scene.deleting({ script: 'stale-error:3600' }, 3600));
    expect((await scene.diagnosis(cluster)).blockers).toContainEqual(
      expect.objectContaining({ type: 'error', ofThisDeletion: false }),
    );

    const silent = await scene.started(await scene.deleting({ script: 'hang,unreachable:silent' }, 3600));
    const { blockers, force } = await scene.diagnosis(silent);
    expect(blockers).toContainEqual(expect.objectContaining({ type: expect.stringMatching(/unreachable/) }));
    expect(force.allowed).toBe(false);
  });
});

describe('a leak report', () => {
  it.concurrent('names what the cluster had in the cloud, and can be resolved', async () => {
    const script = 'delete-error,drops-api-server';
    const cluster = await scene.system.createReadyCluster({ spec: specWithWorkers(), script, policy: hasty() });
    await scene.system.deleteCluster(cluster);
    await scene.system.waitFor(cluster, 'deleted');
    const leak = await scene.leakOf(cluster);

    expect(leak).toMatchObject({
      provider: 'local',
      region: 'local',
      credentialsBinding: 'local',
      technicalId: cluster.shoot?.technicalId,
    });
    expect(new Set(leak.resources.map(({ type }: any) => type))).toEqual(new Set(['node', 'loadBalancer', 'volume']));
    const resolved = bodyOf(await scene.api.post(`/v1/admin/leaks/${leak.id}/resolve`, { reason: 'swept' }), 200);
    expect(resolved).toMatchObject({ resolvedBy: 'admin', resolvedAt: expect.any(String) });
    expect((await scene.api.listAll('/v1/admin/leaks?resolved=false')).map(({ id }) => id)).not.toContain(leak.id);

    const { token } = bodyOf(await scene.api.post('/v1/admin/tokens', { name: 'late', role: 'operator' }), 201);
    const late = await scene.api.as(token).post(`/v1/admin/leaks/${leak.id}/resolve`, { reason: 'swept too' });
    expect([resolved.alreadyResolved, late.body]).toMatchObject([
      false,
      { alreadyResolved: true, resolvedBy: 'admin' },
    ]);
    expect((await scene.system.transitions(cluster)).at(-1)).toMatchObject({ actor: 'late', message: 'swept too' });
  });

  it.concurrent('shows a successor without a cloud account, unless the policy holds the name', async () => {
    const policy = hasty({ holdNameWhileLeaking: true });
    const cluster = await scene.deleting({ name: 'reborn', script: 'delete-error', policy });
    await scene.system.waitFor(cluster, 'deleted');
    const { id, ...leak } = await scene.leakOf(cluster);
    expect(leak).toMatchObject({ cause: 'forced', cloud: null, successor: null });
    await expect(scene.system.createCluster({ name: 'reborn' })).rejects.toThrow('name_leaking');

    bodyOf(await scene.api.put('/v1/admin/policies/reborn', hasty()), 200);
    const successor = await scene.system.createCluster({ name: 'reborn' });
    expect(await scene.leakOf(cluster)).toMatchObject({
      successor: successor.id,
      listing: { note: expect.stringContaining('Delete nothing by tag') },
    });
    expect((await scene.api.get(`/v1/admin/leaks/${id}/teardown`)).body.code).toBe('has_successor');
  });

  it.concurrent('keeps what could be read at the internal address, and names the rest', async () => {
    const script = 'delete-error,unreachable:external,viewer-denied:nodes';
    const cluster = await scene.deleting({ spec: specWithWorkers(), script });
    await scene.system.waitFor(cluster, 'deleted');
    const { resources, note } = await scene.leakOf(cluster);

    expect(resources.map(({ type }: any) => type).sort()).toEqual(['loadBalancer', 'volume']);
    expect(note).toMatch(/The list is incomplete. Cannot list each Node .* 403/);
  });

  it('is complete when the garden makes the inventory wait for a long time', async () => {
    let asked = 0;
    scene.system.garden.intercept(({ name, subresource }) =>
      name === 'throttled' && subresource === 'viewerkubeconfig' && ++asked === 1
        ? { respond: { status: 429, retryAfterSeconds: 6 } }
        : undefined,
    );
    const script = 'delete-error,drops-api-server';
    const cluster = await scene.deleting({ name: 'throttled', spec: specWithWorkers(), script });
    await scene.system.waitFor(cluster, 'deleted');
    const { resources, note } = await scene.leakOf(cluster);

    expect([asked, resources.length]).toEqual([2, 4]);
    expect(note).not.toContain('incomplete');
  });

  it.concurrent('says when no inventory could be taken', async () => {
    const cluster = await scene.deleting({ spec: specWithWorkers(), script: 'delete-error,unreachable' });
    await scene.system.waitFor(cluster, 'deleted');

    expect(await scene.leakOf(cluster)).toMatchObject({
      resources: [],
      stockTakenAt: null,
      note: expect.stringContaining('No inventory'),
    });
  });

  it.concurrent('is written for a cluster that is released during its deletion', async () => {
    const cluster = await scene.started(await scene.deleting({ script: 'manual' }, 3600));
    bodyOf(await scene.api.post(`/v1/admin/clusters/${cluster.id}/release`), 202);

    expect((await scene.leakOf(cluster)).note).toContain('released during its deletion');
    await untilPasses(async () => expect((await scene.shoot(cluster)).metadata.finalizers).toEqual(['gardener']));
  });
});
