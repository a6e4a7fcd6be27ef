// The SQL that stores changes. It takes any number of them, so that concurrent passes or requests can share a statement.
import { type Change, type Cluster, sameJson, type Tenant, type Usage } from '@app/lifecycle';
import { shorten } from '@app/telemetry';
import { type AuditActor, type AuditedChange, auditRowOf, insertAudit } from '../audit/audit.repository.js';
import { storableJson } from '../database/json.js';
import { Prisma } from '../generated/client.js';
import { boundedEvidence } from './bounded-evidence.js';
import { CHANGING_COLUMNS, DESIRED_COLUMNS, operationColumns } from './cluster-row.js';

const ASSIGNMENTS = Prisma.raw(
  [
    ...CHANGING_COLUMNS.map((column) => `${column} = r.${column}`),
    ...DESIRED_COLUMNS.map((column) => `${column} = coalesce(r.${column}, c.${column})`),
  ].join(', '),
);
const ALL_COLUMNS = Prisma.raw(
  ['id, name, namespace, origin, created_at', ...DESIRED_COLUMNS, ...CHANGING_COLUMNS].join(', '),
);

/** What a change adds to its tenant's usage, and the limits that this must stay within. */
export interface Growth {
  added: Usage;
  limits: Tenant['limits'];
}

/** A change, and what a request asks of the statement that stores it. */
export interface Requested extends Change {
  audit?: { actor: AuditActor; entry: AuditedChange };
  growth?: Growth;
}

/** One change, as the row `g` of a statement. */
export interface GivenChange {
  cluster_id: string;
  columns: object;
  operations: object[];
  transitions: object[];
  audit?: object;
  expected_version?: number;
  /** The lease that the row must be under, and the version of the rules that its pass decided by. */
  pass?: string;
  rules_version?: number;
  /** Gives the lease up. */
  ends?: boolean;
}

/** A condition that also keeps what the new row `r` names from being removed, until the write has committed. */
function holding(table: 'policies' | 'plans', column: 'policy' | 'plan'): Prisma.Sql {
  return Prisma.raw(`EXISTS (SELECT FROM ${table} WHERE name = r.${column} FOR KEY SHARE)`);
}

const GIVEN_ROWS = Prisma.sql`given g, json_populate_record(NULL::clusters, g.columns) r`;

/** The condition that all the changes fit in their tenant's quota. They have one tenant, and the same limits. */
export function fitInQuota(changes: [Requested, ...Requested[]]): Prisma.Sql {
  const [{ cluster, growth }] = changes;
  if (!growth) return Prisma.sql`true`;
  const most = (kind: keyof Usage): number | null => {
    const added = changes.reduce((sum, change) => sum + Math.max(change.growth?.added[kind] ?? 0, 0), 0);
    const limit = growth.limits[kind];
    return added > 0 && limit !== undefined ? limit - added : null;
  };
  return Prisma.sql`(SELECT uses_at_most(${cluster.tenant}, ${most('clusters')}, ${most('nodes')}, ${cluster.id}::uuid))`;
}

/** In the order of their names, so that two statements with the same names cannot deadlock. */
export function insertIf(condition: Prisma.Sql): Prisma.Sql {
  return Prisma.sql`INSERT INTO clusters AS c (${ALL_COLUMNS})
    SELECT ${ALL_COLUMNS} FROM ${GIVEN_ROWS}
    WHERE ${condition} AND ${holding('policies', 'policy')} AND (r.plan IS NULL OR ${holding('plans', 'plan')})
    ORDER BY r.namespace, r.name
    ON CONFLICT DO NOTHING RETURNING c.id, c.tenant, (SELECT min(n) FROM given WHERE cluster_id = c.id) AS n`;
}

export function updateIf(condition: Prisma.Sql, ids: Prisma.Sql): Prisma.Sql {
  return Prisma.sql`UPDATE clusters c SET version = c.version + 1, ${ASSIGNMENTS},
      lease_owner = CASE WHEN g.ends THEN NULL ELSE c.lease_owner END,
      lease_until = CASE WHEN g.ends THEN NULL ELSE c.lease_until END,
      seen_digest = CASE WHEN g.ends THEN r.seen_digest ELSE c.seen_digest END
    FROM ${GIVEN_ROWS}
    WHERE ${condition} AND c.id = ANY (${ids}) AND c.id = g.cluster_id AND c.version = g.expected_version
      AND (g.pass IS NULL OR (c.lease_owner = g.pass AND g.rules_version = (SELECT rules_version FROM installation)))
      AND (r.policy = c.policy OR ${holding('policies', 'policy')})
    RETURNING c.id, c.tenant, g.n`;
}

export function givenChange(before: Cluster | null, change: Requested, columns: object): GivenChange {
  const { id, operation } = change.cluster;
  const latest = operation && !sameJson(operation, before?.operation) ? [operation] : [];
  const operations = [...change.replacedOperations, ...latest].map(operationColumns);
  const transitions = change.transitions.map(({ operationId, from, to, credentialId, ...rest }) => ({
    ...{ operation_id: operationId, from_state: from, to_state: to, credential_id: credentialId },
    ...{ ...rest, message: shorten(rest.message), evidence: boundedEvidence(rest.evidence) },
  }));
  const audit = change.audit && auditRowOf(change.audit.actor, change.audit.entry);
  return { cluster_id: id, columns, operations, transitions, audit };
}

const AUDIT_WRITTEN = Prisma.sql`, audit_written AS (
  ${insertAudit(Prisma.sql`SELECT g.audit FROM written JOIN given g USING (n) WHERE g.audit IS NOT NULL`)})`;

/** Writes the rows, and the history and audit entries of those that were written. Gives their places `n` in `changes`. */
export function withHistory(changes: GivenChange[], writeRows: Prisma.Sql): Prisma.Sql {
  const given = storableJson(changes.map((change, n) => ({ n, ...change })));
  return Prisma.sql`
    WITH given AS (
      SELECT * FROM json_to_recordset(${given}::json) AS (n int, cluster_id uuid, columns json, operations jsonb,
        transitions jsonb, audit jsonb, expected_version int, pass uuid, rules_version bigint, ends boolean)
    ), written AS (${writeRows}),
    operations_written AS (
      INSERT INTO operations
        (id, cluster_id, tenant, type, status, progress, progressed_at, error, requested_by, created_at, finished_at)
      SELECT o.id, w.id, w.tenant, type, status, progress, progressed_at, error, requested_by, created_at, finished_at
      FROM written w JOIN given g USING (n), jsonb_populate_recordset(NULL::operations, g.operations) WITH ORDINALITY o
      ORDER BY ordinality
      ON CONFLICT (id) DO UPDATE SET status = excluded.status, progress = excluded.progress,
        progressed_at = excluded.progressed_at, error = excluded.error, finished_at = excluded.finished_at
    ), transitions_written AS (
      INSERT INTO transitions
        (cluster_id, tenant, operation_id, at, from_state, to_state, reason, message, actor, credential_id, evidence)
      SELECT w.id, w.tenant, operation_id, at, from_state, to_state, reason, message, actor, credential_id, evidence
      FROM written w JOIN given g USING (n), jsonb_populate_recordset(NULL::transitions, g.transitions) WITH ORDINALITY t
      ORDER BY ordinality
    )${changes.some(({ audit }) => audit) ? AUDIT_WRITTEN : Prisma.empty}
    SELECT n FROM written`;
}
