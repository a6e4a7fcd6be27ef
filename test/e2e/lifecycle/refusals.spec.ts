import { specWithWorkers, workerlessSpec } from '../../../apps/devstack/src/garden/index.js';
import { bodyOf, eventually, untilPasses } from '../../support/index.js';
import { hasty, useScene } from './scene.js';

const scene = useScene();
const spec = workerlessSpec();
const answering = (name: string, verbs: string[], respond: any) =>
  scene.system.garden.intercept((request) =>
    request.name === name && verbs.includes(request.verb) ? { respond } : undefined,
  );

describe('bad input', () => {
  const pool = (fields: object) => {
    const workers = specWithWorkers() as any;
    Object.assign(workers.provider.workers[0], fields);
    return workers;
  };

  beforeAll(async () => {
    await scene.learnsToRefuse({ name: 'seventeen-letters', spec });
    await scene.learnsToRefuse({ name: 'refused', spec: { ...spec, region: 'mars' } });
    await scene.learnsToRefuse({ name: 'refused', spec: { ...spec, cloudProfile: { name: 'nope' } } });
  });

  it.each([
    ['upper case in a name', { name: 'Web' }, 'name', 'lower-case'],
    ['two hyphens in a name', { name: 'a--b' }, 'name', '--'],
    ['a name too long for the project', { name: 'seventeen-letters' }, 'name', '21 characters'],
    ['an unknown field', { colour: 'red' }, 'colour', ''],
    ['an unmanaged namespace', { namespace: 'garden-other' }, 'namespace', 'choose from'],
    ['an unknown policy', { policy: 'nope' }, 'policy', 'no policy nope'],
    ['an unknown plan', { plan: 'nope' }, 'plan', 'no plan nope'],
    ['an expiry in the past', { expiresAt: '2001-01-01T00:00:00Z' }, 'expiresAt', 'in the past'],
    ['an expiry without a time zone', { expiresAt: '2999-01-01T00:00:00' }, 'expiresAt', 'time zone'],
    ['no region', { spec: { ...spec, region: undefined } }, 'spec.region', 'required'],
    ['an unknown profile', { spec: { ...spec, cloudProfile: { name: 'nope' } } }, 'spec.cloudProfile.name', 'names no'],
    ['an unknown region', { spec: { ...spec, region: 'mars' } }, 'spec.region', 'local, local-2'],
    [
      'an expired version',
      { spec: { ...spec, kubernetes: { version: '1.32.9' } } },
      'spec.kubernetes.version',
      '1.34.3',
    ],
    ['an unknown zone', { spec: pool({ zones: ['x'] }) }, 'spec.provider.workers[0].zones', 'local-a'],
    [
      'an unusable machine',
      { spec: pool({ machine: { type: 'local-retired' } }) },
      'spec.provider.workers[0].machine.type',
      'local-large',
    ],
  ])('%s is refused by field and rule, and nothing is stored', async (_name, fields, path, rule) => {
    const body = { name: 'refused', spec, ...fields };
    const { status, body: problem } = await scene.api.post('/v1/clusters', body);

    expect([status, problem.errors]).toEqual([422, [{ path, message: expect.stringContaining(rule) }]]);
    expect(await scene.api.listAll(`/v1/clusters?name=${body.name}`)).toEqual([]);
  });

  it.each([
    ['does not compile', 'requested +', 'Unexpected'],
    ['gives the wrong type', 'requested > 5 ? "long" : requested', 'string'],
    ['names an unknown field', 'cluster.size', 'size'],
  ])('a grace expression that %s is refused with the cause', async (_name, expression, cause) => {
    const { status, body } = await scene.api.put('/v1/admin/policies/bad', { grace: { expression } });

    expect([status, body.errors]).toEqual([
      422,
      [{ path: 'grace.expression', message: expect.stringContaining(cause) }],
    ]);
    expect((await scene.api.get('/v1/admin/policies/bad')).status).toBe(404);
  });

  it('a grace period that is no whole number, or over 30 days, starts no deletion', async () => {
    const cluster = await scene.system.createCluster();
    for (const value of ['1.5', 'soon', '', '2592001']) {
      const { status, body } = await scene.api.delete(`/v1/clusters/${cluster.id}?gracePeriodSeconds=${value}`);
      expect([status, body.errors[0].path]).toEqual([422, 'gracePeriodSeconds']);
    }
    expect((await scene.system.cluster(cluster)).deletion).toBeNull();
  });
});

describe('policies', () => {
  it('start with a default that an empty policy equals, and cannot be removed while in use', async () => {
    const stored = bodyOf(await scene.api.put('/v1/admin/policies/plain', {}), 200);
    expect(bodyOf(await scene.api.get('/v1/admin/policies/default'), 200)).toEqual({ ...stored, name: 'default' });
    const cluster = await scene.system.createCluster({ policy: 'plain' });
    for (const name of ['default', 'plain']) {
      expect(await scene.api.delete(`/v1/admin/policies/${name}`)).toMatchObject({
        status: 409,
        body: { code: 'in_use' },
      });
    }

    await scene.ended(await scene.system.deleteCluster(cluster));
    expect((await scene.api.delete('/v1/admin/policies/plain')).status).toBe(200);
    expect((await scene.system.cluster(cluster)).policy).toBe('plain');
  });
});

describe('when the garden says no', () => {
  it.concurrent("a refused spec fails the operation with Gardener's message, and can be mended", async () => {
    const { credentialsBindingName, ...unbound } = specWithWorkers();
    const cluster = await scene.system.createCluster({ spec: unbound });

    expect((await scene.ended(cluster)).error).toMatchObject({
      code: 'garden_refused',
      message: expect.stringMatching(/binding/i),
    });
    expect(await scene.system.cluster(cluster)).toMatchObject({ state: 'failed', shoot: null });
    expect((await scene.ended(await scene.patch(cluster, { spec: { credentialsBindingName } }))).status).toBe(
      'succeeded',
    );
  });

  it.concurrent("someone else's Shoot under the name fails the operation, and is never touched", async () => {
    const theirs = await scene.kubectl.createShoot({ name: 'theirs' });
    const cluster = await scene.system.createCluster({ name: 'theirs' });
    expect((await scene.ended(cluster)).error.code).toBe('name_taken');
    await scene.ended(await scene.system.deleteCluster(cluster));

    expect(scene.landed('theirs')).toEqual([]);
    expect((await scene.shoot(cluster)).metadata.uid).toBe(theirs.metadata.uid);
  });

  it.concurrent.each([
    [500, 'garden_unavailable'],
    [403, 'garden_refused'],
  ])('a %i on create is shown on the operation, and tried again', async (status, code) => {
    const name = `flaky-${status}`;
    const mend = answering(name, ['create'], { status });
    const cluster = await scene.system.createCluster({ name });
    await scene.system.waitFor(
      cluster,
      ({ operation }) => operation?.error?.code === code && operation.status === 'running',
    );
    mend();

    expect(await scene.ended(cluster)).toMatchObject({ status: 'succeeded', error: null });
  });

  it.concurrent.each([403, 404, 503])('a bare %i never counts as the Shoot being gone', async (status) => {
    const cluster = await scene.system.createReadyCluster({ name: `not-gone-${status}` });
    const mend = answering(cluster.name, ['get', 'patch', 'delete'], { status, body: '' });
    await scene.system.deleteCluster(cluster);
    await eventually(() => scene.system.garden.audit.for(cluster.name).filter(({ injected }) => injected).length >= 3);
    expect(await scene.system.cluster(cluster)).toMatchObject({ state: 'deleting', deletion: { startedAt: null } });

    mend();
    await scene.system.waitFor(cluster, 'deleted');
    expect(await scene.shoot(cluster)).toBeUndefined();
  });

  it.concurrent(
    'dual approval raises garden_refused; the cluster can be restored, or deleted by a second person',
    async () => {
      await scene.kubectl.setDualApproval([{ resource: 'shoots', selector: { matchLabels: { approval: 'two' } } }]);
      const [restored, approved] = await Promise.all(
        [1, 2].map(() => scene.deleting({ labels: { approval: 'two' }, policy: hasty() })),
      );
      for (const cluster of [restored, approved]) await scene.attention(cluster, 'garden_refused');

      expect((await scene.ended(await scene.ask(restored, 'restore'))).status).toBe('succeeded');
      const keys = Object.keys((await scene.shoot(restored)).metadata.annotations);
      expect(keys.filter((key) => /confirm|grace/.test(key))).toEqual([]);

      await scene.kubectl.deleteShoot(approved.name, { confirm: false });
      expect(await scene.system.waitFor(approved, 'deleted')).toMatchObject({
        attention: null,
        deletion: { requestedBy: 'admin' },
      });
    },
  );

  it.concurrent('a restore or hold that comes while the DELETE is on its way gets 409', async () => {
    const cluster = await scene.system.createReadyCluster({ name: 'racing' });
    const answers: any[] = [];
    const remove = scene.system.garden.intercept(async ({ name, verb }) => {
      if (name !== 'racing' || verb !== 'delete') return;
      remove();
      answers.push(await scene.api.post(`/v1/clusters/${cluster.id}/restore`), await scene.escalate(cluster, 'hold'));
      answers.push(await scene.api.post(`/v1/admin/clusters/${cluster.id}/release`));
    });
    await scene.ended(await scene.system.deleteCluster(cluster));

    expect(answers.map(({ status, body }) => `${status} ${body.code}`)).toEqual([
      '409 not_restorable',
      '409 too_late',
      '409 too_late',
    ]);
  });
});

describe('the records', () => {
  it('cannot be rewritten, even with SQL', async () => {
    const { database } = scene.system;
    for (const statement of [
      "UPDATE transitions SET actor = 'nobody'",
      'DELETE FROM transitions',
      'TRUNCATE transitions',
    ]) {
      await expect(database.query(statement)).rejects.toThrow('never changed or removed');
    }
  });

  it('carry the request id and the cluster id in the logs', async () => {
    const headers = { 'x-request-id': 'from-the-platform' };
    const { id } = bodyOf(await scene.api.post('/v1/clusters', { name: 'logged', spec }, { headers }), 202);
    const lines = () =>
      Object.values(scene.system.logs())
        .join('')
        .split('\n')
        .filter((line) => line.includes(id))
        .map((line) => JSON.parse(line));

    await untilPasses(() => {
      expect(lines()).toContainEqual(expect.objectContaining({ clusterId: id, requestId: 'from-the-platform' }));
      expect(lines()).toContainEqual(
        expect.objectContaining({ clusterId: id, passId: expect.any(String), to: 'ready' }),
      );
    });
  });

  it('take requests while Redis is down, and carry them out later', async () => {
    const { system } = scene;
    const doomed = await system.createReadyCluster();
    await system.redis.kill();
    const created = await system.createCluster();
    await system.deleteCluster(doomed);
    await system.redis.start();

    await system.waitFor(created, 'ready');
    await system.waitFor(doomed, 'deleted');
  });
});
