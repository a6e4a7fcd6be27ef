// The SQL that stores changes. It takes any number of them, so that concurrent passes can share a statement.
import { type Change, type Cluster, sameJson } from '@app/lifecycle';
import { shorten } from '@app/telemetry';
import { storableJson } from '../database/json.js';
import { PREPARED } from '../database/prepared.js';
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

/** One change, as the row `g` of a statement. */
export interface GivenChange {
  cluster_id: string;
  columns: object;
  operations: object[];
  transitions: object[];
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

export const INSERT = Prisma.sql`INSERT INTO clusters AS c (${ALL_COLUMNS})
  SELECT ${ALL_COLUMNS} FROM ${GIVEN_ROWS}
  WHERE ${holding('policies', 'policy')} AND (r.plan IS NULL OR ${holding('plans', 'plan')})
  ON CONFLICT DO NOTHING RETURNING c.id, c.tenant, 0 AS n`;

export function updateOf(ids: Prisma.Sql): Prisma.Sql {
  return Prisma.sql`UPDATE clusters c SET version = c.version + 1, ${ASSIGNMENTS},
      lease_owner = CASE WHEN g.ends THEN NULL ELSE c.lease_owner END,
      lease_until = CASE WHEN g.ends THEN NULL ELSE c.lease_until END,
      seen_digest = CASE WHEN g.ends THEN r.seen_digest ELSE c.seen_digest END
    FROM ${GIVEN_ROWS}
    WHERE c.id = ANY (${ids}) AND c.id = g.cluster_id AND c.version = g.expected_version
      AND (g.pass IS NULL OR (c.lease_owner = g.pass AND g.rules_version = (SELECT rules_version FROM installation)))
      AND (r.policy = c.policy OR ${holding('policies', 'policy')})
    RETURNING c.id, c.tenant, g.n`;
}

export function givenChange(before: Cluster | null, change: Change, columns: object): GivenChange {
  const { id, operation } = change.cluster;
  const latest = operation && !sameJson(operation, before?.operation) ? [operation] : [];
  const operations = [...change.replacedOperations, ...latest].map(operationColumns);
  const transitions = change.transitions.map(({ operationId, from, to, credentialId, ...rest }) => ({
    ...{ operation_id: operationId, from_state: from, to_state: to, credential_id: credentialId },
    ...{ ...rest, message: shorten(rest.message), evidence: boundedEvidence(rest.evidence) },
  }));
  return { cluster_id: id, columns, operations, transitions };
}

/** Writes the rows, and the operations and transitions of those that were written. Gives their places `n` in `changes`. */
export function withHistory(changes: GivenChange[], writeRows: Prisma.Sql): Prisma.Sql {
  const given = storableJson(changes.map((change, n) => ({ n, ...change })));
  return Prisma.sql`${PREPARED}
    WITH given AS (
      SELECT * FROM json_to_recordset(${given}::json) AS (n int, cluster_id uuid, columns json, operations jsonb,
        transitions jsonb, expected_version int, pass uuid, rules_version bigint, ends boolean)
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
    )
    SELECT n FROM written`;
}
