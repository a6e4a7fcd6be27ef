import { workerlessSpec } from '../../../apps/devstack/src/garden/index.js';
import { clientEnv, outputOf, refusal, shootkeeper } from '../../cli/shootkeeper.js';
import { listen } from '../../events/clients.js';
import { bodyOf, eventually, startSystem, type System } from '../../support/index.js';

let system: System;

beforeAll(async () => {
  system = await startSystem({ workers: 1 });
  bodyOf(await system.api.put('/v1/admin/plans/small', { spec: workerlessSpec() }), 200);
});
afterAll(() => system?.stop());

const audit = (query: string) => system.api.listAll(`/v1/admin/audit?${query}`);
const actions = async (query: string) => (await audit(query)).map(({ action }) => action);

async function holder(name: string, role: string, tenant?: string) {
  const { id, token } = bodyOf(await system.api.post('/v1/admin/tokens', { name, role, tenant }), 201);
  return Object.assign(system.api.as(token), { id });
}

const aCleaner = (kind: string) => ({
  apiVersion: 'apps.projectsveltos.io/v1alpha1',
  kind: 'Cleaner',
  spec: { resourcePolicySet: { resourceSelectors: [{ group: '', version: 'v1', kind }] }, action: 'Scan' },
});

describe('the audit log', () => {
  it.concurrent(
    'holds each request on a cluster with its credential, and no dry run, refusal or kubeconfig',
    async () => {
      const [ci, onCall] = [await holder('ci', 'provisioner', 'audited'), await holder('on-call', 'operator')];
      bodyOf(await system.api.put('/v1/admin/policies/kept', { retentionSeconds: 86_400 }), 200);
      bodyOf(await system.api.put('/v1/admin/plans/kept', { spec: workerlessSpec(), policy: 'kept' }), 200);
      const request = { name: 'audited', plan: 'kept' };
      bodyOf(await ci.post('/v1/clusters?dryRun=true', request), 200);
      const cluster = bodyOf(await ci.post('/v1/clusters', request), 202);
      const path = `/v1/clusters/${cluster.id}`;
      await system.waitFor(cluster, 'ready');
      bodyOf(await ci.post('/v1/clusters', request), 409);
      bodyOf(await ci.patch(path, { labels: { env: 'prod' } }), 202);
      bodyOf(await ci.post(`${path}/kubeconfig`, {}), 200);
      bodyOf(await ci.delete(path), 202);
      const escalation = { action: 'hold', reason: 'Under review' };
      bodyOf(
        await onCall.post('/v1/admin/escalations', { ...escalation, clusterIds: [cluster.id], dryRun: true }),
        200,
      );
      bodyOf(await onCall.post(`/v1/admin/clusters/${cluster.id}/escalations`, escalation), 202);

      const entries = await audit('kind=cluster&tenant=audited');
      expect(entries).toMatchObject([
        { actor: 'ci', credentialId: ci.id, name: 'audited', action: 'create', before: null, after: { spec: {} } },
        { action: 'update', before: { labels: {} }, after: { labels: { env: 'prod' } } },
        { action: 'kubeconfig' },
        { action: 'delete' },
        { actor: 'on-call', credentialId: onCall.id, action: 'hold', after: { request: { reason: 'Under review' } } },
      ]);
      expect(entries[1].after.spec).toBeUndefined();
      expect(JSON.stringify(entries)).not.toMatch(/current-context|skt_/);
      const credentials = (await system.transitions(cluster)).map(
        ({ actor, credentialId }) => `${actor} ${credentialId}`,
      );
      expect(new Set(credentials)).toEqual(new Set([`ci ${ci.id}`, 'shootkeeper null', `on-call ${onCall.id}`]));
    },
  );

  it.concurrent('chains before and after when many change one thing at once', async () => {
    const path = '/v1/admin/cleaners/chained';
    bodyOf(await system.api.put(`${path}?dryRun=true`, aCleaner('Pod')), 200);
    await Promise.all(['Pod', 'Secret', 'Service', 'ConfigMap'].map((kind) => system.api.put(path, aCleaner(kind))));
    bodyOf(await system.api.delete(path), 200);
    const entries = await audit('kind=cleaner&name=chained');
    expect(entries.map(({ action }) => action)).toEqual(['create', 'update', 'update', 'update', 'delete']);
    expect(entries.map(({ before }) => before)).toEqual([null, ...entries.slice(0, -1).map(({ after }) => after)]);
  });

  it.concurrent('stores no change whose entry cannot be stored', async () => {
    await system.database.query(`ALTER TABLE audit_entries ADD CHECK (name <> 'unlogged')`);
    const replies = await Promise.all([
      system.api.post('/v1/admin/tokens', { name: 'unlogged', role: 'viewer' }),
      system.api.put('/v1/admin/cleaners/unlogged', aCleaner('Pod')),
      system.api.post('/v1/clusters', { name: 'unlogged', plan: 'small' }),
    ]);
    expect(replies.map(({ status }) => status)).toEqual([500, 500, 500]);
    for (const table of ['tokens', 'cleaners', 'clusters']) {
      expect(await system.database.query(`SELECT FROM ${table} WHERE name = 'unlogged'`)).toEqual([]);
    }
  });

  it.concurrent('filters by time and actor, and exports every page as CSV', async () => {
    const admin = await holder('=exporter', 'admin');
    const { id } = bodyOf(await admin.post('/v1/admin/tokens', { name: '@exported', role: 'viewer' }), 201);
    bodyOf(await admin.delete(`/v1/admin/tokens/${id}`), 200);
    const mine = `actor=${encodeURIComponent('=exporter')}`;
    const [created, revoked] = await audit(mine);
    expect(revoked).toMatchObject({ before: { id, revokedAt: null }, after: { id, revokedBy: '=exporter' } });
    expect(await actions(`${mine}&since=${revoked.at}`)).toEqual(['revoke']);
    expect(await actions(`${mine}&since=${created.at}&until=${revoked.at}`)).toEqual(['create']);

    const csv = await admin.get(`/v1/admin/audit?${mine}&limit=1`, { headers: { accept: 'text/csv' } });
    expect(csv.headers.get('content-type')).toBe('text/csv; charset=utf-8');
    expect(csv.body.split('\r\n')).toEqual([
      'id,at,actor,credentialId,kind,name,action,before,after,tenant,clusterId',
      expect.stringContaining(`"'=exporter","${admin.id}","token","'@exported","create",,"{`),
      expect.stringContaining('"revoke"'),
      '',
    ]);
  });
});

it('cuts pages of leak reports by count and by bytes, and loses none', async () => {
  const clusters = await Promise.all([1, 2, 3, 4, 5].map(() => system.createReadyCluster({ tenant: 'leaky' })));
  const ids = clusters.map(({ id }) => id);
  for (const [index, id] of ids.entries()) {
    const resources = [{ kind: 'volume', name: 'v'.repeat(index < 4 ? 1_500_000 : 1) }];
    await system.database.query(
      `INSERT INTO leaks (id, cluster_id, cluster_name, tenant, resources, note, created_at, resolved_at)
       SELECT gen_random_uuid(), id, name, tenant, $2, 'A note.', now(), CASE WHEN $3 THEN now() END FROM clusters WHERE id = $1`,
      [id, JSON.stringify(resources), index === 1],
    );
  }
  async function pagesOf(query: string, cursor = ''): Promise<number[][]> {
    const { items, next } = bodyOf(await system.api.get(`/v1/admin/leaks?tenant=leaky&${query}${cursor}`), 200);
    const page = items.map(({ clusterId }) => ids.indexOf(clusterId));
    return [page, ...(next ? await pagesOf(query, `&cursor=${next}`) : [])];
  }

  expect(await pagesOf('limit=100')).toEqual([
    [0, 1],
    [2, 3, 4],
  ]);
  expect(await pagesOf('limit=2')).toEqual([[0, 1], [2, 3], [4]]);
  expect(await pagesOf('limit=1&resolved=false')).toEqual([[0], [2], [3], [4]]);
  expect(await pagesOf('resolved=true')).toEqual([[1]]);
  expect(await pagesOf(`clusterId=${ids[3]}`)).toEqual([[3]]);
});

describe('erasing', () => {
  const run = (args: string) => shootkeeper(args, { env: clientEnv(system) });
  const erase = (tenant: string) => system.api.post(`/v1/admin/tenants/${tenant}/erase`, { reason: 'They left' });
  const closedCluster = async (tenant: string) =>
    system.waitFor(await system.deleteCluster(await system.createReadyCluster({ tenant })), 'deleted');
  const deletionCounters = async () =>
    (await system.api.get('/metrics')).body
      .split('\n')
      .filter((line) => /^shootkeeper_(force|deletion).*(_total|_count)/.test(line));

  /** Every table is searched, so that one that is added later cannot be forgotten. */
  async function tablesNaming(id: string) {
    const tables = await system.database.query('SELECT tablename FROM pg_tables WHERE schemaname = current_schema()');
    const searches = tables.map(
      ({ tablename }) => `SELECT '${tablename}' AS name FROM ${tablename} t WHERE strpos(t::text, $1) > 0`,
    );
    return (await system.database.query(`${searches.join(' UNION ')} ORDER BY 1`, [id])).map(({ name }) => name);
  }

  it("removes a tenant's closed clusters once none is live or leaking, and nothing else", async () => {
    const policy = { grace: { defaultSeconds: 1 }, retry: { limit: 0 }, force: { settleSeconds: 1 }, unblock: [] };
    const [forced, , other] = await Promise.all([
      system.createReadyCluster({ tenant: 'leaver', script: 'delete-error:ERR_INFRA_UNAUTHENTICATED', policy }),
      closedCluster('leaver'),
      closedCluster('stayer'),
    ]);
    expect((await erase('leaver')).body).toMatchObject({ status: 409, detail: expect.stringMatching(/1 of .* live/) });
    await system.waitFor(await system.deleteCluster(forced), 'deleted');
    expect(await run('erase leaver --reason left --yes')).toEqual(refusal(1, /open leak/));
    const [leak] = await system.api.listAll('/v1/admin/leaks?tenant=leaver');
    bodyOf(await system.api.post(`/v1/admin/leaks/${leak.id}/resolve`), 200);
    await eventually(
      async () =>
        (await system.database.query("SELECT FROM clusters WHERE tenant = 'leaver' AND due_at IS NOT NULL")).length ===
        0,
    );

    expect(await outputOf(run('erase leaver --reason left --dry-run'))).toBe(
      'This would erase 2 closed clusters of leaver.\n',
    );
    const [counters, history] = [await deletionCounters(), await system.transitions(other)];
    const { eventId } = (await system.api.get('/v1/clusters')).body;
    for (const cluster of await system.api.listAll('/v1/clusters?tenant=leaver&state=deleted')) {
      system.erased.push({ ...cluster, transitions: await system.transitions(cluster) });
    }
    expect(bodyOf(await erase('leaver'), 200)).toEqual({ tenant: 'leaver', dryRun: false, clusters: 2 });

    // The budget's count of the last hour must not shrink, and holds nothing but the id.
    expect(await tablesNaming(forced.id)).toEqual(['audit_entries', 'budget_uses']);
    expect(await system.transitions(other)).toEqual(history);
    expect(counters.join()).toMatch(/force/);
    expect(await deletionCounters()).toEqual(counters);
    const entries = await audit('tenant=leaver');
    expect(entries.pop()).toMatchObject({ kind: 'tenant', action: 'erase', after: { reason: 'They left' } });
    expect(new Set(entries.flatMap(({ before, after }) => [before, after]))).toEqual(new Set([null]));
    expect(await outputOf(run('audit --tenant leaver --kind tenant --since 1h'))).toMatch(
      /^AT .*\n\S+ +admin +erase +tenant +leaver .*\n$/,
    );
    expect(await outputOf(run('audit --tenant leaver --kind tenant -o csv'))).toMatch(
      /^id,at,.*\r\n.*They left.*\r\n$/,
    );

    // Streams go on from before the erased events and from the newest one.
    const streams = await Promise.all(
      ['0', eventId].map((after) => listen(`${system.api.url}/v1/events`, system.token, after)),
    );
    const next = await system.createCluster();
    for (const stream of streams) {
      await eventually(() => stream.events.some(({ data }) => data.clusterId === next.id));
      stream.close();
      expect(stream.raw).not.toContain(forced.id);
      expect(new Set(stream.events.map(({ id }) => id)).size).toBe(stream.events.length);
    }
  });

  it('prunes what was closed before SHOOTKEEPER_HISTORY_DAYS, in batches, unless a cloud check is to come', async () => {
    const recent = await closedCluster('pruned');
    await system.database.query(
      `INSERT INTO clusters SELECT (json_populate_record(c, json_build_object(
         'id', gen_random_uuid(), 'seq', -n, 'due_at', NULL, 'closed_at', now() - interval '31 days'))).*
       FROM clusters c, generate_series(1, 60) n WHERE id = $1`,
      [recent.id],
    );
    const [{ id: unchecked }] = await system.database.query(
      "INSERT INTO cloud_checks (id, due_at) SELECT id, now() + interval '1 day' FROM clusters WHERE seq = -1 RETURNING id",
    );
    await system.addWorker({ SHOOTKEEPER_HISTORY_DAYS: '30' });
    const left = () => system.database.query("SELECT id FROM clusters WHERE tenant = 'pruned' ORDER BY seq");
    await eventually(async () => (await left()).length <= 2);
    expect(await left()).toEqual([{ id: unchecked }, { id: recent.id }]);
    // The witness would take this copy for a cluster without a history.
    await system.database.query('DELETE FROM clusters WHERE id = $1', [unchecked]);
  });
});
