import { NAMESPACE } from '../stack/garden.js';
import type { Stack } from '../stack/stack.js';
import { copyRows } from './copy-rows.js';
import { realisticSpec } from './realistic-spec.js';

export const TRANSITIONS_EACH = 20;

/** Which template the nth cluster copies. One in ten is deleted, and one in twenty being deleted. */
const KIND = `CASE WHEN n % 10 = 0 THEN 'deleted' WHEN n % 20 = 1 THEN 'deleting' ELSE 'ready' END`;
/** Two in five of the deletions. */
const IS_STUCK = 'n % 100 IN (1, 21)';
/** Fifty clusters run a rare version, which expires first. They are in the first tenth, so both sizes list as many. */
const IS_RARE = 'n < 2000 AND n % 40 = 3';
const VERSION = `CASE WHEN ${IS_RARE} THEN '1.32.9' ELSE '1.3' || 3 + n % 3 || '.' || 1 + n % 2 END`;
const VERSION_EXPIRY = `CASE WHEN ${IS_RARE} THEN '2090-01-01' WHEN n % 3 = 0 THEN '2091-01-01' END::timestamptz`;
const PLANS = ['plan-0', 'plan-1', 'plan-2', 'plan-3'];
/** Half of `plan-1` is outdated, and none of `plan-2`. The other plans have one revision. */
const PLAN_REVISION = 'CASE WHEN n % 8 IN (2, 5, 6) THEN 2 ELSE 1 END';
const REQUESTED_AT = `date_trunc('second', now()) - interval '2 days' + n * interval '1 second'`;

/** Brings one cluster into each state the real way. */
export async function createTemplates(stack: Stack) {
  const spec = realisticSpec();
  for (const plan of PLANS) await stack.api.json('PUT', `/v1/admin/plans/${plan}`, { spec });
  await stack.db.query(`UPDATE plans SET revision = 2 WHERE name IN ('plan-1', 'plan-2')`);
  await stack.createReady(1, { name: 'ready', spec });
  await stack.deleteAndWait(await stack.createReady(1, { name: 'deleted', spec }));
  const annotations = { 'dev-garden/script': 'delete-error' };
  const deleting = await stack.createReady(1, { name: 'deleting', spec, annotations });
  await stack.delete(deleting);
  await stack.untilAll(deleting, 'cardinality(error_codes) > 0');
}

/** Copies the templates into namespaces that the worker does not watch, as clusters `from` to `to`, with history. */
export async function seedHistory(stack: Stack, from: number, to: number) {
  const db = await stack.db.connect();
  try {
    // Keeps the copies out of the event outbox. They go straight into the event log below.
    await db.query('SET session_replication_role = replica');
    const [last] = (await db.query('SELECT max(seq) AS seq, (SELECT max(id) FROM transitions) AS id FROM clusters'))
      .rows;
    await copyRows(db, 'clusters', {
      source: `generate_series(${from}, ${to}) n JOIN clusters t ON t.namespace = '${NAMESPACE}' AND t.name = ${KIND} ORDER BY n`,
      changed: {
        ...{ id: 'gen_random_uuid()', name: `'k' || left(md5(n::text), 10)`, external_id: `'order-' || n` },
        ...{ namespace: `'garden-p' || n % 7`, tenant: `'tenant-' || n % 47`, due_at: 'NULL' },
        labels: `jsonb_build_object('stage', 'stage-' || n % 3, 'order', 'order-' || n)`,
        closed_at: `t.closed_at - (n % 365) * interval '1 day'`,
        ...{ plan: `'plan-' || n % ${PLANS.length}`, plan_revision: PLAN_REVISION },
        shoot: `jsonb_set(t.shoot, '{spec,kubernetes,version}', to_jsonb(${VERSION}))`,
        ...{ running_versions: 'NULL', version_expires_at: VERSION_EXPIRY },
        credentials_binding: `'account-' || n % 3`,
        attention_reason: `CASE WHEN ${IS_STUCK} THEN 'deletion_failing' END`,
        attention: `CASE WHEN ${IS_STUCK} THEN jsonb_build_object('reason', 'deletion_failing', 'since', t.deletion -> 'requestedAt', 'advice', 'Fix the cause.') END`,
        deletion_requested_at: `CASE WHEN t.deletion IS NOT NULL THEN ${REQUESTED_AT} END`,
        deletion: `t.deletion || jsonb_build_object('requestedAt', to_char((${REQUESTED_AT}) AT TIME ZONE 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"'))`,
      },
    });
    const added = `(SELECT id, tenant, state FROM clusters WHERE seq > ${last.seq}) c`;
    const owner = { cluster_id: 'c.id', tenant: 'c.tenant' };
    await copyRows(db, 'operations', {
      source: `${added}, (SELECT * FROM operations ORDER BY seq LIMIT 3) t`,
      changed: { ...owner, id: 'gen_random_uuid()' },
    });
    // A round at a time, so that a cluster's transitions lie far apart, as they do after years.
    for (let round = 0; round < TRANSITIONS_EACH; round++) {
      const source = `${added}, (SELECT * FROM transitions ORDER BY id OFFSET ${round % 10} LIMIT 1) t`;
      await copyRows(db, 'transitions', { source, changed: owner });
    }
    await db.query(`
      INSERT INTO events (position, transition_id, tenant)
      SELECT 1000 + id, id, tenant FROM transitions WHERE id > ${last.id}`);
    await db.query(`
      INSERT INTO leaks (id, cluster_id, cluster_name, tenant, resources, note, created_at, resolved_at)
      SELECT gen_random_uuid(), id, name, tenant, '[]', 'The deletion was forced.', now(), CASE WHEN seq % 7 > 1 THEN now() END
      FROM clusters WHERE seq > ${last.seq} AND state = 'deleted' AND name < 'k8'`);
    await db.query('VACUUM ANALYZE');
    await db.query('CHECKPOINT');
  } finally {
    db.release(true);
  }
}
