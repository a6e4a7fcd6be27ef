import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { workerlessSpec, type GardenRequest } from '../../../apps/devstack/src/garden/index.js';
import { ApiClient, bodyOf, eventually, startSystem, untilPasses, type System } from '../../support/index.js';

const AT_ONCE = 30;
let system: System;

beforeAll(async () => {
  const env = { SHOOTKEEPER_CONCURRENCY_LIMIT: String(AT_ONCE), SHOOTKEEPER_CONCURRENCY: '1' };
  system = await startSystem({ workers: 1, progressWrites: 0, env });
  bodyOf(await system.api.put('/v1/admin/plans/small', { spec: workerlessSpec() }), 200);
});
afterAll(() => system?.stop());

async function clientOf(tenant: string) {
  const { token } = bodyOf(
    await system.api.post('/v1/admin/tokens', { name: tenant, role: 'provisioner', tenant }),
    201,
  );
  return system.api.as(token);
}

const names = (prefix: string, count: number) => Array.from({ length: count }, (_, index) => `${prefix}${index}`);

/** Keeps matching requests waiting in the garden's proxy until `release`. */
function hold(matches: (request: GardenRequest) => unknown) {
  const { promise, resolve } = Promise.withResolvers<void>();
  const held: GardenRequest[] = [];
  const remove = system.garden.intercept((request) => (matches(request) ? (held.push(request), promise) : undefined));
  return { held, release: () => [remove(), resolve()] };
}

const dryRun = ({ url, token }: ApiClient, name: string, signal?: AbortSignal) =>
  fetch(`${url}/v1/clusters?dryRun=true`, {
    ...{ method: 'POST', body: JSON.stringify({ name, plan: 'small' }), signal },
    headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json' },
  });

const jobsIn = async (queue: string, status: string) => {
  const path = `/admin/queues/api/queues?activeQueue=${queue}&status=${status}&jobsPerPage=200`;
  return bodyOf(await system.api.get(path), 200).queues.find(({ name }: any) => name === queue).jobs;
};

it('holds no database connection for keyed creates while they wait for the garden', async () => {
  const api = await clientOf('keyed');
  let askedAt = Infinity;
  const end = system.garden.intercept(async ({ resource }) => {
    if (resource !== 'namespaces' && resource !== 'cloudprofiles') return;
    askedAt = Math.min(askedAt, Date.now());
    await sleep(500);
  });
  const key = (name: string) => ({ headers: { 'idempotency-key': name } });
  const create = (name: string) => api.post('/v1/clusters', { name, plan: 'small' }, key(name));
  const ids = (await Promise.all(['keyed0', 'keyed0', 'keyed1'].map(create))).map((reply) => bodyOf(reply, 202).id);
  end();
  // A key expires 24 hours after the start of the transaction that stored it.
  const [{ began }] = await system.database.query(
    `SELECT min(expires_at) - interval '24 hours' AS began FROM idempotency_keys`,
  );
  expect(began.getTime()).toBeGreaterThan(askedAt);
  expect([ids[0] === ids[1], ids[0] === ids[2]]).toEqual([true, false]);
  for (const id of ids) await system.waitFor(id, 'ready');
});

it("sends a tenant's create and delete ahead of another's backlog", async () => {
  const doomed = await system.createReadyCluster({ name: 'doomed', tenant: 'quiet' });
  // A held request times out after some seconds, so only a stopped worker lets the backlog build up for certain.
  await system.workers[0].stop();
  for (const name of names('busy', 20)) await system.createCluster({ name, tenant: 'busy' });
  const late = await system.createCluster({ name: 'late', tenant: 'quiet' });
  await eventually(async () =>
    (await jobsIn('provisioning', 'prioritized')).some(({ data }: any) => data.clusterId === late.id),
  );
  const sent: unknown[] = [];
  const stopNoting = system.garden.intercept(({ verb, name }) => void (verb === 'create' && sent.push(name)));
  const garden = hold(({ verb, name }) => verb === 'create' && name?.startsWith('busy'));
  await system.workers[0].start();
  await eventually(() => garden.held.length > 0);
  await system.waitFor(await system.deleteCluster(doomed), 'deleted');
  garden.release();

  await eventually(() => sent.includes('busy19'));
  stopNoting();
  expect(sent.slice(0, 3)).toContain('late');
});

it('answers 429 past the concurrency limit, to that tenant alone, until callers hang up', async () => {
  const [busy, quiet] = [await clientOf('crowd'), await clientOf('bystander')];
  const garden = hold(({ name }) => name?.startsWith('crowd'));
  const leaving = new AbortController();
  const waiting = Promise.allSettled(names('crowd', AT_ONCE).map((name) => dryRun(busy, name, leaving.signal)));
  await eventually(() => garden.held.length === AT_ONCE, { intervalMs: 20 });
  const refused = await busy.get('/v1/clusters');
  expect([refused.status, refused.body.code, refused.headers.get('retry-after')]).toEqual([429, 'rate_limited', '1']);
  bodyOf(await quiet.get('/v1/clusters'), 200);
  bodyOf(await busy.get(`/v1/operations/${randomUUID()}`), 404);
  leaving.abort();
  await waiting;
  await untilPasses(async () => bodyOf(await busy.get('/v1/clusters'), 200));
  garden.release();
});

describe('an api with low limits', () => {
  let url: string;
  const there = async (tenant: string) => new ApiClient(url, (await clientOf(tenant)).token);
  const tried = () => system.garden.audit.entries.flatMap(({ dryRun, name }) => (dryRun ? [name!] : []));

  beforeAll(async () => {
    ({ url } = await system.addApi({ SHOOTKEEPER_GARDEN_QPS: '1', SHOOTKEEPER_RATE_LIMIT: '3' }));
  });

  it("lets tenants take turns at the garden's rate, and drops the requests of callers who have hung up", async () => {
    const [busy, quiet] = [await there('script'), await there('person')];
    const leaving = new AbortController();
    const waiting = Promise.allSettled(names('script', 25).map((name) => dryRun(busy, name, leaving.signal)));
    const sent = () => tried().filter((name) => name.startsWith('script')).length;
    await eventually(() => sent() > 0);
    expect((await dryRun(quiet, 'person')).status).toBe(200);
    expect(sent()).toBeLessThan(20);
    leaving.abort();
    await waiting;
    // A tenant's requests keep their order, so whatever was not dropped has been sent before this one.
    expect((await dryRun(busy, 'last')).status).toBe(200);
    expect(sent()).toBeLessThan(25);
  });

  it('answers 429 past the rate limit, to that tenant alone', async () => {
    const [busy, quiet] = [await there('runaway'), await there('calm')];
    let reply = await busy.get('/v1/me');
    while (reply.status === 200) reply = await busy.get('/v1/me');
    expect([reply.status, reply.body.code, reply.headers.get('retry-after')]).toEqual([429, 'rate_limited', '1']);
    bodyOf(await quiet.get('/v1/me'), 200);
  });
});

describe('Bull Board', () => {
  it('names the cluster and its tenant, and says why it was woken and what the pass did', async () => {
    const cluster = await system.createCluster({ name: 'shown', tenant: 'payments' });
    await untilPasses(async () => {
      expect(await jobsIn('provisioning', 'completed')).toContainEqual(
        expect.objectContaining({
          name: 'shown (payments)',
          data: {
            clusterId: cluster.id,
            tenant: 'payments',
            reason: expect.stringMatching(/creation_requested|sweep/),
          },
          returnValue: expect.stringMatching(/Cluster shown of payments is \w+\..*create \(done\)/),
          externalUrl: expect.objectContaining({ href: `/clusters/${cluster.id}` }),
        }),
      );
    });
  });

  it('names the pause that a deletion waits for, and promises no time', async () => {
    const cluster = await system.createReadyCluster({ name: 'halted', tenant: 'audited' });
    bodyOf(await system.api.post('/v1/admin/pauses', { scope: 'deletions', tenant: 'audited', reason: 'Audit' }), 201);
    await system.deleteCluster(cluster);
    await untilPasses(async () =>
      expect((await jobsIn('deprovisioning', 'completed')).map(({ returnValue }: any) => returnValue)).toContainEqual(
        expect.stringContaining('The next step is delete. Deletions are paused: Audit.'),
      ),
    );
  });

  it('shows a pass that the garden failed as a failed job, with the cause', async () => {
    const end = system.garden.intercept(({ name }) => (name === 'unlucky' ? { respond: { status: 500 } } : undefined));
    const cluster = await system.createCluster({ name: 'unlucky' });
    // Only the first pass sends the create. Later ones fail at a read, and are listed before it.
    await untilPasses(async () =>
      expect(await jobsIn('provisioning', 'failed')).toContainEqual(
        expect.objectContaining({
          data: expect.objectContaining({ clusterId: cluster.id }),
          failedReason: expect.stringMatching(/Shoot .*unlucky.*500.*create \(unavailable\).*The next pass is due/s),
        }),
      ),
    );
    end();
  });
});
