import pg from 'pg';
import { workerlessSpec } from '../../../apps/devstack/src/garden/index.js';
import { bodyOf, eventually } from '../../support/index.js';
import { useScene } from './scene.js';

const scene = useScene({ workers: 1, progressWrites: 1 });

const keyed = (key: string) => ({ headers: { 'idempotency-key': key } });
const adopt = async (body: object, options?: object) =>
  bodyOf(await scene.api.post('/v1/admin/adoptions', body, options), 200).items;

describe('a request', () => {
  it.concurrent('may give a cluster a thousand labels, but not build up more', async () => {
    const cluster = await scene.system.createReadyCluster();
    const labels = Object.fromEntries(Array.from({ length: 1000 }, (_, index) => [`label-${index}`, 'x']));
    expect((await scene.ended(await scene.patch(cluster, { labels }))).status).toBe('succeeded');
    expect((await scene.shoot(cluster)).metadata.labels).toMatchObject(labels);
    expect(await scene.api.patch(`/v1/clusters/${cluster.id}`, { labels: { one: 'more' } })).toMatchObject({
      status: 422,
      body: { errors: [{ path: 'labels', message: 'must have at most 1000 entries' }] },
    });
  });

  it.concurrent.each([
    ['a path', { name: '../local' }, 'spec.cloudProfile.name'],
    ['a very long name', { name: 'x'.repeat(200_000) }, 'spec.cloudProfile.name'],
    ['an unknown kind', { name: 'local', kind: 'Profile' }, 'spec.cloudProfile.kind'],
  ])('with %s for a cloud profile is refused at once', async (_name, cloudProfile, path) => {
    const reply = await scene.api.post('/v1/clusters', { name: 'odd', spec: { ...workerlessSpec(), cloudProfile } });
    expect(reply).toMatchObject({ status: 422, body: { errors: [{ path }] } });
  });

  it.concurrent('may fill every indexed text with the widest characters, and expire in the last year', async () => {
    const wide = Array.from({ length: 253 }, (_, index) => String.fromCodePoint(0x20000 + index * 151)).join('');
    const fields = { tenant: wide, externalId: wide };
    const cluster = await scene.system.createReadyCluster({ ...fields, expiresAt: '9998-12-31T23:59:59.9999-23:59' });
    expect(cluster).toMatchObject({ ...fields, expiresAt: '9999-01-01T23:58:59.999Z' });
  });

  it.concurrent("may be an exported Shoot, with Gardener's finalizers and no others", async () => {
    await scene.kubectl.createShoot({ name: 'original' });
    const exported = await scene.kubectl.waitUntilSettled('original');
    const copy = (finalizers: unknown) =>
      scene.api.post('/v1/clusters?dryRun=true', {
        ...exported,
        spec: workerlessSpec(),
        metadata: { ...exported.metadata, name: 'copy', finalizers },
      });
    expect(exported.metadata.finalizers).toContain('gardener');
    bodyOf(await copy(exported.metadata.finalizers), 200);
    expect(bodyOf(await copy(['example.com/backup']), 422).errors[0].path).toBe('metadata.finalizers[0]');
  });

  it.concurrent('to delete goes by If-Match, and can be repeated with the same one', async () => {
    const cluster = await scene.system.createCluster();
    const path = `/v1/clusters/${cluster.id}`;
    const ifMatch = async () => ({ headers: { 'if-match': (await scene.api.get(path)).headers.get('etag')! } });
    const before = await ifMatch();
    await scene.patch(cluster, { labels: { stage: 'production' } });
    expect(bodyOf(await scene.api.delete(path, before), 412).code).toBe('stale');
    expect((await scene.system.cluster(cluster)).deletion).toBeNull();
    const now = await ifMatch();
    bodyOf(await scene.api.delete(path, now), 202);
    bodyOf(await scene.api.delete(path, now), 202);
  });
});

describe('an adoption', () => {
  it.concurrent('does not pass for a success when the Shoot is with another tenant', async () => {
    await scene.kubectl.createShoot({ name: 'claimed' });
    const shoots = [{ name: 'claimed' }];
    const [{ cluster }] = await adopt({ shoots, tenant: 'team-a' });
    expect(await adopt({ shoots, tenant: 'team-b' })).toEqual([
      { name: 'claimed', error: { code: 'already_managed', detail: expect.stringContaining(cluster.id) } },
    ]);
    expect((await adopt({ shoots }))[0].cluster.id).toBe(cluster.id);
  });

  it.concurrent('says how to free a name that a failed create holds', async () => {
    await scene.kubectl.createShoot({ name: 'occupied' });
    const failed = await scene.system.waitFor(await scene.system.createCluster({ name: 'occupied' }), 'failed');
    const shoots = [{ name: 'occupied' }];
    const [{ error }] = await adopt({ shoots });
    expect(error).toEqual({ code: 'name_taken', detail: expect.stringMatching(`${failed.id}.*Release`) });
    bodyOf(await scene.api.post(`/v1/admin/clusters/${failed.id}/release`), 202);
    expect((await adopt({ shoots }))[0].cluster.origin).toBe('adopted');
  });

  it.concurrent('that races with itself in reverse gives both callers the same clusters', async () => {
    const shoots = Array.from({ length: 8 }, (_, index) => ({ name: `raced-${index}` }));
    await Promise.all(shoots.map((shoot) => scene.kubectl.createShoot({ ...shoot, script: 'manual' })));
    const [first, second] = await Promise.all([adopt({ shoots }), adopt({ shoots: shoots.toReversed() })]);
    const ids = (items: any[]) => items.map(({ cluster }) => cluster.id);
    expect(first.map(({ cluster }: any) => ({ name: cluster.name }))).toEqual(shoots);
    expect(ids(second).toReversed()).toEqual(ids(first));
  });
});

describe('a batch in one transaction', () => {
  let rival: pg.Client;
  let ids: string[];
  const lock = (id: string, wait = '') => rival.query(`SELECT FROM clusters WHERE id = $1 FOR UPDATE ${wait}`, [id]);
  const hold = (clusterIds: string[], key: string) =>
    scene.api.post('/v1/admin/escalations', { action: 'hold', reason: 'Look first', clusterIds }, keyed(key));
  const blocked = () =>
    eventually(async () => {
      const waiting = `SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'`;
      return (await scene.system.database.query(waiting)).length > 0;
    });

  beforeAll(async () => {
    const policy = { retentionSeconds: 3600 };
    const clusters = await Promise.all([1, 2].map(() => scene.system.createReadyCluster({ policy })));
    // From here on, only the api and the rival take locks.
    await scene.system.workers[0].stop();
    ids = clusters.map(({ id }) => id).sort();
    for (const id of ids) await scene.system.deleteCluster(id);
  });
  beforeEach(async () => {
    rival = new pg.Client(scene.system.database.url);
    await rival.connect();
    await rival.query('BEGIN');
  });
  afterEach(() => rival.end());

  it('locks clusters by id as a change of policy does, and answers in the order of the request', async () => {
    await lock(ids[0]);
    const reply = hold(ids.toReversed(), 'in order');
    await blocked();
    await lock(ids[1], 'NOWAIT');
    await rival.query('ROLLBACK');
    expect(bodyOf(await reply, 200).items).toEqual(
      ids.toReversed().map((clusterId) => ({ clusterId, name: expect.any(String) })),
    );
  });

  it('that PostgreSQL ends as a deadlock is told to try again, and has changed nothing', async () => {
    const { database } = scene.system;
    const before = await scene.system.transitions(ids[0]);
    // Which side of a real deadlock loses depends on timing, so a trigger gives PostgreSQL's verdict.
    await database.query(`
      CREATE FUNCTION lose() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE deadlock_detected; END $$;
      CREATE TRIGGER lose BEFORE UPDATE ON clusters FOR EACH ROW WHEN (NEW.id = '${ids[1]}') EXECUTE FUNCTION lose()`);
    expect(bodyOf(await hold(ids, 'deadlocked'), 503).code).toBe('database_unavailable');
    expect(await scene.system.transitions(ids[0])).toEqual(before);
    await database.query('DROP FUNCTION lose CASCADE');
    bodyOf(await hold(ids, 'deadlocked'), 200);
  });

  it('adopts without locking what every worker checks the garden against', async () => {
    await scene.kubectl.createShoot({ name: 'unhindered' });
    await rival.query('SELECT FROM garden_namespaces FOR UPDATE');
    expect((await adopt({ shoots: [{ name: 'unhindered' }] }, keyed('adoption')))[0].cluster.name).toBe('unhindered');
  });
});
