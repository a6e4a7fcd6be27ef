import { Garden } from '@app/gardener';
import pg from 'pg';
import { specWithWorkers, workerlessSpec } from '../../../apps/devstack/src/garden/index.js';
import { clientEnv, shootkeeper } from '../../cli/shootkeeper.js';
import { bodyOf, eventually, untilPasses } from '../../support/index.js';
import { FINALIZER, useScene } from './scene.js';

// Only the first test runs a worker. Without one, a cluster stays as the api left it.
const scene = useScene({ workers: 0, projects: 2 });
const run = (command: string) => shootkeeper(command, { env: clientEnv(scene.system) });

async function marksOf(cluster: { id: string; name: string }) {
  const { labels, annotations, finalizers } = (await scene.shoot(cluster)).metadata;
  return [...Object.keys({ ...labels, ...annotations }), ...finalizers].filter((mark) =>
    mark.startsWith('shootkeeper.dev/'),
  );
}

async function doomed(fields = {}) {
  return scene.system.deleteCluster(await scene.system.createCluster(fields));
}

it('takes our finalizer off again when a stalled apply puts it on a released Shoot', async () => {
  const { system, api } = scene;
  const worker = await system.addWorker({ SHOOTKEEPER_FINALIZER: 'apply' });
  const garden = Garden.connect({ kubeconfigPath: system.gardenUser.kubeconfigPath, qps: 0 });
  try {
    const cluster = await system.createReadyCluster();
    const untilClean = () => untilPasses(async () => expect(await marksOf(cluster)).toEqual([]));
    const apply = await eventually(
      () => scene.landed(cluster.name).find(({ contentType }) => contentType?.includes('apply')) ?? false,
    );
    bodyOf(await api.post(`/v1/admin/clusters/${cluster.id}/release`), 202);
    await untilClean();
    const idle = 'SELECT FROM clusters WHERE id = $1 AND due_at IS NULL AND lease_owner IS NULL';
    await untilPasses(async () => expect(await system.database.query(idle, [cluster.id])).toHaveLength(1));

    // The very request that the worker sent, arriving now.
    const shoot = await garden.applyShoot(cluster, apply.body as object, { fieldManager: 'shootkeeper/finalizer' });
    expect(shoot.metadata.finalizers).toContain(FINALIZER);
    await untilClean();
  } finally {
    garden.close();
    await worker.stop();
  }
});

it("keeps an admin's hold through a provisioner's restore and second DELETE", async () => {
  const { system, api } = scene;
  const caller = { name: 'platform', role: 'provisioner', tenant: 'held' };
  const platform = api.as(bodyOf(await api.post('/v1/admin/tokens', caller), 201).token);
  const cluster = await doomed({ tenant: 'held' });
  const path = `/v1/clusters/${cluster.id}`;
  bodyOf(await scene.escalate(cluster, 'hold'), 202);

  expect(bodyOf(await platform.post(`${path}/restore`), 202)).toMatchObject({ deletion: null, hold: true });
  expect(bodyOf(await platform.delete(path), 202)).toMatchObject({ deletion: { hold: true }, hold: true });
  expect(await scene.ask(cluster, 'restore')).toMatchObject({ deletion: null, hold: false });
  expect((await system.deleteCluster(cluster)).deletion?.hold).toBe(false);
});

describe('a pause', () => {
  const pause = (reach: object) => scene.api.post('/v1/admin/pauses', { scope: 'force', reason: 'testing', ...reach });

  it('says how many live clusters it covers, also of a tenant that has none yet', async () => {
    const { system, api } = scene;
    const early = bodyOf(await pause({ tenant: 'web' }), 201);
    expect(early.clusters).toBe(0);

    const { policy } = await system.createCluster({ tenant: 'web', policy: {} });
    await system.createCluster({ tenant: 'web' });
    await system.createCluster({ tenant: 'shop', policy });
    const { id } = await system.createCluster({ tenant: 'web' });
    bodyOf(await api.post(`/v1/admin/clusters/${id}/release`), 202);

    expect(bodyOf(await pause({ tenant: 'web' }), 201).clusters).toBe(2);
    expect(bodyOf(await pause({ policy }), 201).clusters).toBe(2);
    expect(bodyOf(await pause({ policy, tenant: 'web' }), 201).clusters).toBe(1);
    expect(bodyOf(await pause({ policy: 'mistyped' }), 422).errors[0].path).toBe('policy');
  });

  it('makes the command warn if that is none', async () => {
    await scene.system.createCluster({ tenant: 'games' });
    expect(await Promise.all(['games', 'gmaes'].map((name) => run(`pause force --reason x --tenant ${name}`)))).toEqual(
      [
        { code: 0, stdout: expect.stringContaining('for 1 cluster.'), stderr: '' },
        {
          code: 0,
          stdout: expect.stringContaining('for 0 clusters.'),
          stderr: expect.stringMatching(/^Warning.*"gmaes"/),
        },
      ],
    );
  });
});

describe('a plan', () => {
  const put = (name: string, plan: object) => scene.api.put(`/v1/admin/plans/${name}`, plan);
  async function faultsOf(spec: object) {
    const plan = { spec, overridable: ['region'] };
    // The api waits only briefly for a profile that it has not cached, and then accepts the plan.
    await eventually(async () => bodyOf(await put('wrong?dryRun=true', plan), 422));
    return bodyOf(await put('wrong', plan), 422).errors.map(({ path }: any) => path);
  }
  const workers = [{ name: 'pool', machine: { type: 'huge' } }];

  it.each([
    ['spec.region', { region: 'nowhere' }],
    ['spec.region', { region: 1 }],
    ['spec.cloudProfile.name', { cloudProfile: { name: 'lcoal' } }],
    ['spec.kubernetes.version', { kubernetes: { version: '1.2' } }],
    ['spec.provider.workers[0].machine.type', { provider: { type: 'local', workers } }],
  ])('is refused at %s for %j', async (path, fields) => {
    expect(await faultsOf({ ...specWithWorkers(), ...fields })).toEqual([path]);
    expect((await scene.api.get('/v1/admin/plans/wrong')).status).toBe(404);
  });

  it('may leave fields to its callers, and is warned if they cannot set them', async () => {
    const { region: _region, ...spec } = workerlessSpec();
    expect(bodyOf(await put('open', { spec, overridable: ['region'] }), 200).warnings).toBeUndefined();
    const shut = bodyOf(await put('shut', { spec }), 200);
    expect(shut.warnings).toEqual([expect.stringContaining('spec.region')]);
    expect(bodyOf(await put('shut', shut), 200)).toEqual(shut);
  });

  it('may name a profile that only one namespace has', async () => {
    await scene.kubectl.in(scene.system.garden.namespaces[1]).createNamespacedProfile('theirs');
    const spec = { ...workerlessSpec(), cloudProfile: { kind: 'NamespacedCloudProfile', name: 'theirs' } };
    bodyOf(await put('namespaced', { spec }), 200);
    expect(await faultsOf({ ...spec, region: 'nowhere' })).toEqual(['spec.region']);
  });

  it('can be stored again with a spec that the profile no longer offers', async () => {
    bodyOf(await put('aged', { spec: workerlessSpec() }), 200);
    const spec = { ...workerlessSpec(), region: 'closed' };
    await scene.system.database.query("UPDATE plans SET spec = $1 WHERE name = 'aged'", [spec]);
    expect(bodyOf(await put('aged', { spec, overridable: ['region'] }), 200).overridable).toEqual(['region']);
  });
});

describe('a batch with an Idempotency-Key', () => {
  /** One more than a part. */
  const SIZE = 51;
  const post = (path: string, body: object, key: string) =>
    scene.api.post(`/v1/admin/${path}`, body, { headers: { 'idempotency-key': key } });
  const query = (sql: string, values?: unknown[]) => scene.system.database.query(sql, values);
  const recorded = async (message: string) =>
    (await query('SELECT FROM transitions WHERE message = $1', [message])).length;
  let ids: string[];

  /** Fails the writes of one cluster as a deadlock would, while `work` runs. */
  async function failingAt(condition: string, work: () => Promise<unknown>) {
    await query(`
      CREATE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE deadlock_detected; END $$;
      CREATE TRIGGER fail BEFORE INSERT OR UPDATE ON clusters FOR EACH ROW WHEN (${condition}) EXECUTE FUNCTION fail()`);
    await work().finally(() => query('DROP FUNCTION fail CASCADE'));
  }

  beforeAll(async () => {
    ids = (await Array.fromAsync({ length: SIZE }, () => doomed({ tenant: 'many' }))).map(({ id }) => id).sort();
  });

  it('frees the clusters that are done while it waits for another, and shares the rest with a repeat', async () => {
    const body = { action: 'hold', reason: 'waiting', clusterIds: ids.toReversed() };
    const rival = new pg.Client(scene.system.database.url);
    await rival.connect();
    let replies;
    try {
      await rival.query('BEGIN');
      await rival.query('SELECT FROM clusters WHERE id = $1 FOR UPDATE', [ids.at(-1)]);
      replies = Promise.all([1, 2, 3].map(() => post('escalations', body, 'waiting')));
      await untilPasses(async () => expect(await recorded('waiting')).toBe(SIZE - 1));
      await rival.query('SELECT FROM clusters WHERE id = ANY($1) FOR UPDATE NOWAIT', [ids]);
    } finally {
      await rival.end();
    }

    const items = body.clusterIds.map((clusterId) => ({ clusterId, name: expect.any(String) }));
    for (const reply of await replies) expect(bodyOf(reply, 200).items).toEqual(items);
    expect(await recorded('waiting')).toBe(SIZE);
  });

  it('starts afresh once the key of an unfinished batch has expired', async () => {
    const body = { action: 'hold', reason: 'expiring', clusterIds: ids };
    await failingAt(`NEW.id = '${ids.at(-1)}'`, async () => bodyOf(await post('escalations', body, 'expiring'), 503));
    await query("UPDATE idempotency_keys SET expires_at = now() - interval '1 second' WHERE key = 'expiring'");
    bodyOf(await post('escalations', body, 'expiring'), 200);
    expect(await recorded('expiring')).toBe(2 * SIZE - 1);
  });

  it('goes on after a failure with the clusters that its selector first picked, and then repeats its answer', async () => {
    const body = { action: 'restore', reason: 'resumed', selector: { tenant: 'many' }, expectedCount: SIZE };
    const send = (changes = {}) => post('escalations', { ...body, ...changes }, 'resumed');
    expect(bodyOf(await send({ expectedCount: 1 }), 409).code).toBe('count_mismatch');
    await failingAt(`NEW.id = '${ids.at(-1)}'`, async () => bodyOf(await send(), 503));
    expect(await recorded('resumed')).toBe(SIZE - 1);
    expect(bodyOf(await send({ reason: 'another' }), 422).code).toBe('idempotency_key_reused');

    const { items } = bodyOf(await send(), 200);
    expect(items.map(({ clusterId, error }: any) => error ?? clusterId).sort()).toEqual(ids);
    const again = await send();
    expect([again.body, again.headers.get('idempotent-replayed')]).toEqual([{ items }, 'true']);
    expect(await recorded('resumed')).toBe(SIZE);
    expect(await query("SELECT FROM idempotency_parts WHERE key = 'resumed'")).toEqual([]);
  });

  it('keeps the Shoots that it has adopted before a failure', async () => {
    for (const name of ['a-first', 'z-last']) await scene.kubectl.createShoot({ name, script: 'manual' });
    const missing = Array.from({ length: SIZE - 2 }, (_, index) => `missing-${index}`);
    const send = () => post('adoptions', { shoots: ['z-last', 'a-first', ...missing].map((name) => ({ name })) }, 'a');
    await failingAt("NEW.name = 'z-last'", async () => bodyOf(await send(), 503));
    const kept = await scene.api.listAll('/v1/clusters?name=a-first');
    expect(kept).toHaveLength(1);

    const [last, first, ...rest] = bodyOf(await send(), 200).items;
    expect([last.cluster.name, first.cluster.id]).toEqual(['z-last', kept[0].id]);
    expect(rest.map(({ error }: any) => error.code)).toEqual(missing.map(() => 'not_found'));
  });
});

describe('an adoption from a busy garden', () => {
  const adopt = (names: string[]) => scene.api.post('/v1/admin/adoptions', { shoots: names.map((name) => ({ name })) });
  let stopInterfering: () => void;
  afterEach(() => stopInterfering());

  it.each([
    ['by name', 'few', 0],
    ['from a list', 'many', 20],
  ])('succeeds in one request though each read fails twice (%s)', async (_how, name, others) => {
    await scene.kubectl.createShoot({ name, script: 'manual' });
    const failures = new Map<string, object[]>();
    stopInterfering = scene.system.garden.intercept(({ url }) =>
      (failures.get(url) ?? failures.set(url, [{ dropRequest: true }, { respond: { status: 504 } }]).get(url))?.pop(),
    );
    const { items } = bodyOf(await adopt([name, ...Array.from({ length: others }, (_, i) => `absent-${i}`)]), 200);
    expect(items[0].cluster).toMatchObject({ name, origin: 'adopted' });
  });

  it.each([
    ['fails every try', { status: 503 }, 503, 5],
    ['asks for a long wait', { status: 503, retryAfterSeconds: 60 }, 503, 1],
    ['refuses', { status: 403 }, 502, 1],
  ])('gives up if the garden %s', async (_name, respond, status, tries) => {
    let reads = 0;
    stopInterfering = scene.system.garden.intercept(({ name }) => {
      if (name !== 'unread') return;
      reads += 1;
      return { respond };
    });
    expect([(await adopt(['unread'])).status, reads]).toEqual([status, tries]);
  });
});
