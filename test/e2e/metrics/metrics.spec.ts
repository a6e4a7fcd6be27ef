import { AttentionReason, ClusterState } from '@app/contract';
import { ApiClient, bodyOf, eventually, freePort, untilPasses } from '../../support/index.js';
import { hasty, useScene } from '../lifecycle/scene.js';

const scene = useScene({ workers: 1, ownPostgres: true });
const worker = () => scene.system.clientOf(scene.system.workers[0]!);

/** Each of shootkeeper's own series, by its name and labels as they are printed. */
async function scrape(client: ApiClient = scene.api): Promise<Record<string, number>> {
  const lines = [...bodyOf<string>(await client.get('/metrics'), 200).matchAll(/^shootkeeper_(\S+) (\S+)$/gm)];
  return Object.fromEntries(lines.map(([, series, value]) => [series, Number(value)]));
}
const shows = (expected: Record<string, number>, client?: ApiClient) =>
  untilPasses(async () => expect(await scrape(client)).toMatchObject(expected));

const FORCES = 'forces_total{code="ERR_INFRA_UNAUTHENTICATED",source="policy"}';
const bucket = (outcome: string, le: number | string) =>
  `deletion_duration_seconds_bucket{outcome="${outcome}",le="${le}"}`;

let atFirst: Record<string, number>[];

it('has each series at zero before anything has happened', async () => {
  atFirst = [await scrape(), await scrape(worker())];
  for (const state of ClusterState.options) expect(atFirst[0]![`clusters{state="${state}"}`]).toBe(0);
  for (const reason of AttentionReason.options) expect(atFirst[0]![`attention{reason="${reason}"}`]).toBe(0);
  expect(atFirst[0]).toMatchObject({ [FORCES]: 0, [bucket('forced', '+Inf')]: 0, due_lag_seconds: 0 });
  expect(atFirst[1]).toMatchObject({ 'garden_requests_total{verb="delete",result="ok"}': 0, 'up{role="worker"}': 1 });
});

it('needs a token on the api and on the worker, and takes any', async () => {
  const grant = { name: 'scraper', role: 'viewer', tenant: 'own' };
  const { id, token } = bodyOf(await scene.api.post('/v1/admin/tokens', grant), 201);
  const statuses = (as: string | null) =>
    Promise.all([scene.api, worker()].map(async (client) => (await client.as(as).get('/metrics')).status));
  expect(await statuses(null)).toEqual([401, 401]);
  expect(await statuses('x'.repeat(48))).toEqual([401, 401]);
  expect(await statuses(token)).toEqual([200, 200]);
  expect((await worker().get('/metrics')).headers.get('content-type')).toMatch(/^text\/plain; version=0.0.4/);
  bodyOf(await scene.api.delete(`/v1/admin/tokens/${id}`), 200);
  expect(await statuses(token)).toEqual([401, 401]);
});

it('refuses an expired token on the worker, as on the api', async () => {
  const { id, token } = bodyOf(await scene.api.post('/v1/admin/tokens', { name: 'brief', role: 'viewer' }), 201);
  expect((await worker().as(token).get('/metrics')).status).toBe(200);
  await scene.system.database.query("UPDATE tokens SET expires_at = '2020-01-01Z' WHERE id = $1", [id]);
  for (const client of [scene.api, worker()]) expect((await client.as(token).get('/metrics')).status).toBe(401);
});

it('counts what happens to a fleet, in the same series as before', async () => {
  const { system, api } = scene;
  const webhook = { url: `http://127.0.0.1:${await freePort()}/`, secret: `whsec_${btoa('s'.repeat(32))}` };
  bodyOf(await api.put('/v1/admin/webhooks/closed-port', webhook), 200);
  // With no retry, during which a force would be refused.
  const manual = hasty({ retry: { limit: 0 }, force: { mode: 'manual' } });
  const [, , approved] = await Promise.all([
    scene.deleting({ tenant: 'secret-tenant' }),
    scene.deleting({ script: 'delete-error:ERR_INFRA_UNAUTHENTICATED' }),
    scene.deleting({ script: 'delete-error:ERR_INFRA_DEPENDENCIES', policy: manual }),
    scene.deleting({ script: 'hang' }),
    system.createReadyCluster(),
  ]);
  await scene.attention(approved, 'approval_needed');
  bodyOf(await scene.escalate(approved, 'force'), 202);
  bodyOf(await api.post('/v1/admin/pauses', { scope: 'force', reason: 'testing', tenant: 'nobody' }), 201);

  await shows({
    'clusters{state="ready"}': 1,
    'clusters{state="deleting"}': 1,
    'clusters{state="deleted"}': 3,
    'attention{reason="no_listed_error"}': 1,
    'attention{reason="approval_needed"}': 0,
    'pauses{scope="force",source="admin"}': 1,
    'pauses{scope="force",source="budget"}': 0,
    'deletion_duration_seconds_count{outcome="graceful"}': 1,
    'deletion_duration_seconds_count{outcome="forced"}': 2,
    'forces_total{code="ERR_INFRA_DEPENDENCIES",source="admin"}': 1,
    [FORCES]: 1,
    open_leaks: 2,
    failing_webhooks: 1,
  });
  const now = [await scrape(), await scrape(worker())];
  expect(now[0]!.pending_deliveries).toBeGreaterThan(10);
  expect(now[1]!['garden_requests_total{verb="delete",result="ok"}']).toBe(
    scene.system.garden.audit.writes().filter(({ verb, code }) => verb === 'delete' && code < 300).length,
  );
  expect(now.map(Object.keys)).toEqual(atFirst.map(Object.keys));
  bodyOf(await api.delete('/v1/admin/webhooks/closed-port'), 200);
});

it('gives the same totals from an api that starts later, however old the deletions are', async () => {
  // One took exactly as long as a bucket's bound, a day ago.
  await scene.system.database.query(`
    UPDATE clusters SET closed_at = date_trunc('second', now()) - interval '1 day', deletion = jsonb_set(
      deletion, '{startedAt}', to_jsonb(date_trunc('second', now()) - interval '1 day 1 hour'))
    WHERE state = 'deleted' AND deletion->>'forcedAt' IS NULL`);
  expect(await scrape(scene.system.clientOf(await scene.system.addApi()))).toMatchObject({
    [bucket('graceful', 1800)]: 0,
    [bucket('graceful', 3600)]: 1,
    [bucket('graceful', '+Inf')]: 1,
    'deletion_duration_seconds_sum{outcome="graceful"}': 3600,
    [bucket('forced', 1800)]: 2,
    [FORCES]: 1,
  });
});

it('shows a garden that is away', async () => {
  const { garden, namespace } = scene.system;
  const watch = (metric: string) => `watch_${metric}{garden_namespace="${namespace}"}`;
  await garden.down();
  await shows({ [watch('connected')]: 0 }, worker());
  await eventually(async () => (await scrape(worker()))[watch('age_seconds')]! > 1);
  await eventually(async () => (await scrape(worker()))['garden_requests_total{verb="get",result="no_answer"}']! > 0);
  await garden.up();
  await shows({ [watch('connected')]: 1 }, worker());
});

it('shows work that waits for a worker', async () => {
  await scene.system.workers[0]!.stop();
  await scene.system.createCluster();
  await shows({ 'queue_jobs{queue="provisioning",status="waiting"}': 1, 'clusters{state="pending"}': 1 });
  const metrics = await scrape();
  expect(metrics.due_lag_seconds).toBeGreaterThan(0);
  expect(metrics['queue_lag_seconds{queue="provisioning"}']).toBeGreaterThan(0);
});

it('leaves out the numbers of a store that is down, and says so', async () => {
  await scene.system.redis.stop();
  await shows({ 'store_up{store="redis"}': 0, 'store_up{store="postgresql"}': 1, open_leaks: 2 });
  expect(Object.keys(await scrape()).join()).not.toContain('queue_');
  await scene.system.redis.start();

  await scene.system.postgres.stop();
  await shows({ 'store_up{store="redis"}': 1, 'store_up{store="postgresql"}': 0 });
  expect(await scrape()).not.toHaveProperty('open_leaks');
});
