import { randomUUID } from 'node:crypto';
import { type Cluster, Draft, heldNodes, type Moment, requestCreation } from '@app/lifecycle';
import {
  CloudAccountRepository,
  CloudCheckRepository,
  ClusterRepository,
  ClusterSearch,
  Database,
  ErasureRepository,
  HistoryRepository,
  PassRepository,
  PlanRepository,
  PolicyRepository,
  StoreModule,
  TenantRepository,
} from '@app/store';
import type { INestApplicationContext } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { aShoot } from '../../libs/gardener/src/testing/shoots.js';
import { createDatabase, eventually, type TestDatabase } from '../support/index.js';

let database: TestDatabase;
let app: INestApplicationContext;
let clusters: ClusterRepository;

beforeAll(async () => {
  database = await createDatabase();
  app = await NestFactory.createApplicationContext(StoreModule.forRoot(database.url), { logger: false });
  clusters = app.get(ClusterRepository);
});
afterAll(() => app.close());

async function creation(fields = {}) {
  const names = { name: randomUUID(), namespace: 'garden-a', tenant: 't', policy: 'default', plan: null };
  const rest = { externalId: null, deletionProtection: false, expiresAt: null, spec: {}, labels: {}, annotations: {} };
  return requestCreation({ ...names, ...rest, ...fields }, 'test', await clusters.moment());
}

async function created(fields = {}) {
  const change = await creation(fields);
  expect(await clusters.create(change)).toBe(true);
  return change.cluster.id;
}

function edit({ cluster, moment }: { cluster: Cluster; moment: Moment }, fields: Partial<Cluster>) {
  const draft = new Draft({ ...cluster, ...fields }, moment);
  draft.note({ reason: 'edited', message: 'The test edited it.' });
  return draft.change();
}

const labelling = (key: string) => (situation) =>
  edit(situation, { labels: { ...situation.cluster.labels, [key]: '' } });
const historyOf = (id: string) => database.query('SELECT at FROM transitions WHERE cluster_id = $1 ORDER BY id', [id]);

const WAITING = `SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'`;
const someoneWaits = () => eventually(async () => (await database.query(WAITING)).length > 0);

/** Starts `other` while a transaction holds the cluster's row, and runs `meanwhile` in that one once `other` waits. */
async function behindRow<T>(id: string, other: () => Promise<T>, meanwhile = async (): Promise<unknown> => null) {
  const locked = Promise.withResolvers<void>();
  const holder = app.get(Database).transaction(async () => {
    await app.get(Database).client.$executeRaw`SELECT FROM clusters WHERE id = ${id}::uuid FOR NO KEY UPDATE`;
    locked.resolve();
    await someoneWaits();
    await meanwhile();
  });
  return (await Promise.all([locked.promise.then(other), holder]))[0];
}

async function newRules() {
  const name = randomUUID();
  await database.query(`INSERT INTO policies SELECT $1, rules FROM policies WHERE name = 'default'`, [name]);
  await app.get(PlanRepository).put({ name, spec: {}, overridable: [], policy: 'default' });
  return name;
}

describe('a request', () => {
  it('is lost to none of many at once, and its history stays in order', async () => {
    const id = await created();
    const keys = Array.from({ length: 20 }, (_, index) => `key-${index}`);
    await Promise.all(keys.map((key) => clusters.change(id, labelling(key))));
    expect(Object.keys((await clusters.find(id))!.labels).sort()).toEqual(keys.toSorted());
    const times = (await historyOf(id)).map(({ at }) => at.getTime());
    expect(times).toHaveLength(21);
    expect(times).toEqual(times.toSorted((a, b) => a - b));
  });

  it.each(['before', 'after'])('and a pass that records %s it cannot both win on the same row', async (when) => {
    const [id, passes] = [await created(), app.get(PassRepository)];
    const claim = (await passes.claim({ id, token: randomUUID() }))!;
    const record = () => passes.record(claim, labelling('pass')({ ...claim, moment: { now: claim.now } }));
    const judged: string[][] = [];
    await clusters.change(id, async (situation) => {
      if (judged.push(Object.keys(situation.cluster.labels)) === 1 && when === 'before') await record();
      return labelling('request')(situation);
    });
    if (when === 'after') expect(await record()).toBeNull();
    expect(judged).toEqual(when === 'before' ? [[], ['pass']] : [[]]);
    expect(await historyOf(id)).toHaveLength(judged.length + 1);
  });

  it('is judged again if the policy that it chose is removed meanwhile', async () => {
    const [id, policy] = [await created(), await newRules()];
    const changing = clusters.change(id, async (situation) => {
      if (!(await app.get(PolicyRepository).find(policy))) throw new Error('no such policy');
      await app.get(PolicyRepository).remove(policy);
      return edit(situation, { policy });
    });
    await expect(changing).rejects.toThrow('no such policy');
    expect((await clusters.find(id))!.policy).toBe('default');
  });
});

describe.each([
  ['plan', PlanRepository],
  ['policy', PolicyRepository],
])('the removal of a %s', (field, repository) => {
  const remove = (name: string) => app.get<PlanRepository | PolicyRepository>(repository).remove(name);

  it('refuses a create that comes after it', async () => {
    const name = await newRules();
    const change = await creation({ [field]: name });
    expect(await remove(name)).toEqual([]);
    expect(await clusters.create(change)).toBe(false);
    expect([await clusters.find(change.cluster.id), await historyOf(change.cluster.id)]).toEqual([null, []]);
  });

  it('waits for a create under way, and is then refused', async () => {
    const name = await newRules();
    const written = Promise.withResolvers<void>();
    const removal = written.promise.then(() => remove(name));
    await app.get(Database).transaction(async () => {
      await created({ [field]: name, name });
      written.resolve();
      await someoneWaits();
    });
    expect(await removal).toEqual([`cluster ${name}`]);
  });
});

it("still owns the Shoot of a cluster that was deleted after the garden's list was read", async () => {
  const [id, shoot] = [await created({ namespace: 'garden-b' }), aShoot('gone', 1)];
  await clusters.change(id, (situation) =>
    edit(situation, { shoot, state: 'deleted', closedAt: situation.moment.now }),
  );
  await database.query(`UPDATE clusters SET closed_at = now() - interval '1 hour' WHERE id = $1`, [id]);
  expect(await clusters.ownedShoots('garden-b', { listedSecondsAgo: 7200 })).toEqual(new Set([shoot.metadata.uid]));
  expect(await clusters.ownedShoots('garden-b', { listedSecondsAgo: 60 })).toEqual(new Set());
});

describe('passes that record at the same moment', () => {
  const claims = (ids: string[]) =>
    Promise.all(ids.map(async (id) => (await app.get(PassRepository).claim({ id, token: randomUUID() }))!));
  const record = (claim, fields: Partial<Cluster> = {}, effects: object[] = []) => {
    const change = edit({ ...claim, moment: { now: claim.now } }, { labels: { of: claim.cluster.id }, ...fields });
    return app.get(PassRepository).record(claim, { ...change, effects } as any, { seenDigest: claim.passId });
  };
  const several = (count: number, fields = {}) => Promise.all(Array.from({ length: count }, () => created(fields)));

  it('share a commit, and each stores its own row and history', async () => {
    const all = await claims(await several(6));
    await Promise.all(all.map((claim) => record(claim)));
    const commits = new Set();
    for (const { cluster, passId } of all) {
      const [row] = await database.query('SELECT xmin::text, * FROM clusters WHERE id = $1', [cluster.id]);
      expect(row).toMatchObject({ labels: { of: cluster.id }, seen_digest: passId, lease_owner: null, version: 2 });
      expect(await historyOf(cluster.id)).toHaveLength(2);
      commits.add(row.xmin);
    }
    expect(commits.size).toBe(1);
  });

  it('are neither failed nor held up by one that is stale, refused or locked', async () => {
    const taken = await created({ externalId: 'taken' });
    const [first, stale, locked, fine, refused, alsoFine] = await claims(await several(6));
    await clusters.change(stale!.cluster.id, labelling('request'));
    const [isLocked, mayEnd] = [Promise.withResolvers<void>(), Promise.withResolvers<void>()];
    const db = app.get(Database);
    const holder = db.transaction(async () => {
      await db.client.$executeRaw`SELECT FROM clusters WHERE id = ${locked!.cluster.id}::uuid FOR UPDATE`;
      isLocked.resolve();
      await mayEnd.promise;
    });
    await isLocked.promise;
    const [, lost, waiting, won] = [first, stale, locked, fine].map((claim) => record(claim));
    expect([await lost, (await won)?.version]).toEqual([null, 2]);
    mayEnd.resolve();
    await holder;
    expect((await waiting)?.version).toBe(2);

    const [another] = await claims([taken]);
    const outcomes = await Promise.allSettled([
      record(another),
      record(refused, { externalId: 'taken' }),
      record(alsoFine),
    ]);
    expect(outcomes.map(({ status }) => status)).toEqual(['fulfilled', 'rejected', 'fulfilled']);
  });

  it('spend exactly what is left of a budget', async () => {
    const tenant = randomUUID();
    await database.query(`INSERT INTO tenants (name, rules) VALUES ($1, '{"limits": {"deletionsPerHour": 4}}')`, [
      tenant,
    ]);
    const all = await claims(await several(8, { tenant }));
    const results = await Promise.all(all.map((claim) => record(claim, {}, [{ type: 'spend', budget: 'deletions' }])));
    const spent = await database.query('SELECT cluster_id FROM tenant_deletions WHERE tenant = $1', [tenant]);
    expect(spent).toHaveLength(4);
    expect(spent.map((row) => row.cluster_id).sort()).toEqual(
      results.flatMap((claim) => claim?.cluster.id ?? []).sort(),
    );
    expect(await database.query('SELECT FROM pauses WHERE tenant = $1', [tenant])).toHaveLength(1);
  });
});

const pools = (...sizes: unknown[]) => ({ provider: { workers: sizes.map((maximum) => ({ maximum })) } });

it("keeps a tenant's usage equal to what its live clusters hold, whoever writes them", async () => {
  const [tenant, other] = [randomUUID(), randomUUID()];
  const ids = await Promise.all([1, 2, 4, 8, 16].map((nodes) => created({ tenant, spec: pools(nodes) })));
  const usage = (name: string) => app.get(TenantRepository).usageOf(name);
  expect(await usage(tenant)).toEqual({ clusters: 5, nodes: 31 });
  const set = (index: number, columns: string) =>
    database.query(`UPDATE clusters SET ${columns} WHERE id = $1`, [ids[index]]);
  await Promise.all([
    set(0, `state = 'released', closed_at = now()`),
    set(1, `tenant = '${other}'`),
    database.query('DELETE FROM clusters WHERE id = $1', [ids[2]]),
    set(3, `spec = '${JSON.stringify(pools(100))}'`),
  ]);
  expect([await usage(tenant), await usage(other)]).toEqual([
    { clusters: 2, nodes: 116 },
    { clusters: 1, nodes: 2 },
  ]);
});

it.each([
  [pools(2, 3), null, 5],
  [pools(1), pools(9), 9],
  [pools(9), pools(1), 9],
  [{}, pools(4), 4],
  [pools(4, -3, '7', null, [5]), pools(), 4],
  [pools(1e308, 1e308), null, 2 * (2 ** 31 - 1)],
  [{ provider: { workers: { maximum: 3 } } }, null, 0],
])('counts the spec %j with the Shoot %j as %i nodes, as admission does', async (spec, onShoot, nodes) => {
  const tenant = randomUUID();
  const id = await created({ tenant, spec });
  const shoot = onShoot && JSON.stringify({ ...aShoot('counted', 1), spec: onShoot });
  await database.query('UPDATE clusters SET shoot = $2 WHERE id = $1', [id, shoot]);
  expect(await app.get(TenantRepository).usageOf(tenant)).toEqual({ clusters: 1, nodes });
  expect(heldNodes((await clusters.find(id))!)).toBe(nodes);
});

it('lets two requests grow one cluster without a deadlock, although one holds its row already', async () => {
  const tenant = randomUUID();
  const id = await created({ tenant, spec: pools(1) });
  const growth = { added: { clusters: 0, nodes: 1 }, limits: { nodes: 3 } };
  const grow = () =>
    app.get(Database).transaction(() =>
      clusters.change(id, (situation) => ({
        ...edit(situation, { spec: pools(heldNodes(situation.cluster) + 1) }),
        growth,
      })),
    );
  await behindRow(id, grow, grow);
  expect(await app.get(TenantRepository).usageOf(tenant)).toEqual({ clusters: 1, nodes: 3 });
});

describe('creates that come at the same moment', () => {
  const entry = { kind: 'cluster', action: 'create', before: null, after: { token: 'secret' } };
  async function createAll(fields: object[], limits?: object) {
    const changes = await Promise.all(fields.map(creation));
    const stored = await Promise.all(
      changes.map((change) => {
        const { id: clusterId, name } = change.cluster;
        const audit = { actor: { name: 'test', credentialId: null }, entry: { ...entry, name, clusterId } };
        const growth = limits && { added: { clusters: 1, nodes: heldNodes(change.cluster) }, limits };
        return clusters.create({ ...change, audit, growth } as any);
      }),
    );
    const rows = await database.query(
      `SELECT c.xmin::text, a.xmin::text AS audit_xmin, cluster_id AS id, before, after
       FROM audit_entries a LEFT JOIN clusters c ON c.id = a.cluster_id WHERE cluster_id = ANY ($1)`,
      [changes.map(({ cluster }) => cluster.id)],
    );
    const accepted = changes.filter((_change, index) => stored[index]).map(({ cluster }) => cluster.id);
    expect(rows.map(({ id }) => id).sort()).toEqual(accepted.sort());
    return rows;
  }

  it('share one commit with their audit entries', async () => {
    const rows = await createAll([{}, {}, {}]);
    expect(new Set(rows.flatMap((row) => [row.xmin, row.audit_xmin])).size).toBe(1);
    expect(rows).toMatchObject(Array(3).fill({ before: null, after: { token: '[redacted]' } }));
  });

  it('store one cluster and one audit entry for a name that two of them want', async () => {
    const name = randomUUID();
    expect(await createAll([{ name }, { name }, {}])).toHaveLength(2);
  });

  it.each([
    [{ clusters: 5 }, 5],
    [{ clusters: 3 }, 3],
    [{ nodes: 9 }, 4],
    [{ clusters: 9, nodes: 1 }, 0],
  ])('fill the quota %j with exactly %i of five clusters', async (limits, count) => {
    const fields = Array(5).fill({ tenant: randomUUID(), spec: pools(2) });
    expect(await createAll(fields, limits)).toHaveLength(count);
  });

  it('wait for a transaction that takes the last room in a quota, and then count it', async () => {
    const fields = [{ tenant: randomUUID() }];
    const written = Promise.withResolvers<void>();
    const second = written.promise.then(() => createAll(fields, { clusters: 1 }));
    const growth = { added: { clusters: 1, nodes: 0 }, limits: { clusters: 1 } };
    await app.get(Database).transaction(async () => {
      expect(await clusters.create({ ...(await creation(fields[0])), growth })).toBe(true);
      written.resolve();
      await someoneWaits();
    });
    expect(await second).toEqual([]);
  });
});

it('gives each of many lookups at once its own answer, and shows a transaction its own writes', async () => {
  const [plans, tenants, name] = [app.get(PlanRepository), app.get(TenantRepository), await newRules()];
  const answers = await Promise.all([
    plans.find('none'),
    tenants.usageOf(name),
    plans.find(name),
    tenants.find(`"\0'`),
  ]);
  expect(answers).toMatchObject([null, { clusters: 0, nodes: 0 }, { name, revision: 1 }, null]);
  const inside = Promise.withResolvers<void>();
  const outside = inside.promise.then(() => tenants.usageOf(name));
  await app.get(Database).transaction(async () => {
    await created({ tenant: name });
    inside.resolve();
    expect(await Promise.all([tenants.usageOf(name), outside])).toMatchObject([{ clusters: 1 }, { clusters: 0 }]);
  });
});

it('erases a cluster that is locked for a moment, and does not report that none is left', async () => {
  const tenant = randomUUID();
  const id = await created({ tenant });
  await database.query(`UPDATE clusters SET state = 'released', closed_at = now(), due_at = NULL WHERE id = $1`, [id]);
  expect(await behindRow(id, () => app.get(ErasureRepository).eraseOfTenant(tenant))).toEqual([id]);
});

it("finds a cluster that still has a former tenant's labels, although its own tenant is not stored", async () => {
  const terms = { parameters: {}, locked: [], tenantLabels: { owner: 'former' } };
  const [stale] = [await created({ terms }), await created()];
  expect(await app.get(TenantRepository).clustersWithOtherLabels(10)).toEqual([stale]);
});

it("gives a cloud account the region of the newest Shoot under one of the account's bindings", async () => {
  const accounts = app.get(CloudAccountRepository);
  const account = { provider: 'aws', roleArn: null, externalId: null };
  await accounts.put({ ...account, name: 'used', bindings: [{ namespace: 'garden-a', name: 'keys' }] });
  await accounts.put({ ...account, name: 'unbound', bindings: [] });
  for (const [namespace, region] of [
    ['garden-a', 'older'],
    ['garden-a', 'newest'],
    ['garden-b', 'elsewhere'],
  ]) {
    const shoot = { ...aShoot(region, 1), spec: { region, credentialsBindingName: 'keys' } };
    await clusters.change(await created({ namespace }), (situation) => edit(situation, { shoot }));
  }
  await created({ spec: { region: 'no-shoot-yet', credentialsBindingName: 'keys' } });
  expect([await accounts.regionOf('used'), await accounts.regionOf('unbound')]).toEqual(['newest', null]);
});

it.each(['state', 'attention_reason'] as const)('counts the clusters by %s, and leaves nulls out', async (column) => {
  await database.query(`UPDATE clusters SET attention_reason = 'overdue' WHERE id = $1`, [await created()]);
  await created();
  const rows = await database.query(`SELECT ${column} AS key, count(*)::int FROM clusters GROUP BY 1`);
  const expected = rows.filter(({ key }) => key !== null).map(({ key, count }) => [key, count]);
  expect(await app.get(ClusterSearch).countBy(column)).toEqual(Object.fromEntries(expected));
});

it('makes a cloud check due on each request, and takes the lease from one under way', async () => {
  const [id, checks] = [await created(), app.get(CloudCheckRepository)];
  await Promise.all([1, 2, 3].map(() => checks.request(id)));
  const overtaken = { id, token: randomUUID() };
  expect(await checks.claim(overtaken)).not.toBeNull();
  await checks.request(id);
  expect(await checks.release(overtaken, null)).toBe(false);
  expect(await checks.claim({ id, token: randomUUID() })).toMatchObject({ attempts: 0 });
});

it('tells finished operations from those that still run', async () => {
  const operationOf = async (id: string) => (await clusters.find(id))!.operation!.id;
  const [finished, running] = [await operationOf(await created()), await operationOf(await created())];
  await database.query('UPDATE operations SET finished_at = now() WHERE id = $1', [finished]);
  expect(await app.get(HistoryRepository).finishedAmong([finished, running])).toEqual([finished]);
});
