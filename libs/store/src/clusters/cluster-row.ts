import { type Cluster, errorCodesOf, factsOf, NO_TERMS, type Operation, runningVersionsOf } from '@app/lifecycle';
import { Prisma } from '../generated/client.js';
import { fromStored, type StoredDocuments, toStored } from './stored-cluster.js';

/** Times are formatted by PostgreSQL, exactly as `toISOString` would, so that a row reads as one JSON document. */
export function isoTime(expression: string): Prisma.Sql {
  return Prisma.raw(`to_char(${expression} AT TIME ZONE 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"')`);
}

const FIELDS_BUT_SPEC = Prisma.sql`
  'id', c.id, 'name', c.name, 'namespace', c.namespace, 'tenant', c.tenant, 'origin', c.origin, 'state', c.state,
  'plan', c.plan, 'policy', c.policy, 'externalId', c.external_id, 'labels', c.labels,
  'annotations', c.annotations, 'deletionProtection', c.deletion_protection, 'expiresAt', ${isoTime('c.expires_at')},
  'createdAt', ${isoTime('c.created_at')}, 'updatedAt', ${isoTime('c.updated_at')},
  'closedAt', ${isoTime('c.closed_at')}, 'brakedAt', ${isoTime('c.braked_at')}, 'dueAt', ${isoTime('c.due_at')},
  'shoot', c.shoot, 'operation', c.operation, 'deletion', c.deletion, 'attention', c.attention, 'work', c.work,
  'versionExpiresAt', ${isoTime('c.version_expires_at')},
  'planRevision', CASE WHEN c.plan IS NOT NULL THEN c.plan_revision END,
  'terms', coalesce(c.terms, ${Prisma.raw(`'${JSON.stringify(NO_TERMS)}'`)})`;

/** A row of `clusters c` as a `Cluster`. */
export const CLUSTER = Prisma.sql`json_build_object(${FIELDS_BUT_SPEC}, 'spec', c.spec)::text`;
export const CLUSTER_BUT_SPEC = Prisma.sql`json_build_object(${FIELDS_BUT_SPEC})::text`;

/** A row that was read as `CLUSTER_BUT_SPEC` has no spec. */
export function parseCluster(json: string): Cluster {
  return fromStored(JSON.parse(json) as Omit<Cluster, keyof StoredDocuments> & StoredDocuments);
}

/** The same fields for Prisma's model, which does the reads that need no lock, clock or policy beside the row. */
export const CLUSTER_FIELDS = {
  ...{ id: true, name: true, namespace: true, tenant: true, origin: true, state: true, externalId: true },
  ...{ plan: true, planRevision: true, terms: true, policy: true, spec: true, labels: true, annotations: true },
  ...{ deletionProtection: true, expiresAt: true, versionExpiresAt: true, createdAt: true, updatedAt: true },
  ...{ closedAt: true, brakedAt: true, dueAt: true },
  ...{ shoot: true, operation: true, deletion: true, attention: true, work: true },
} as const satisfies Record<Exclude<keyof Cluster, 'hold'>, true>;

/** The text that `CLUSTER` would give, so that `parseCluster` reads both. */
export function jsonOfModel(row: Prisma.ClusterGetPayload<{ select: typeof CLUSTER_FIELDS }>): string {
  const planRevision = row.plan === null ? null : row.planRevision;
  return JSON.stringify({ ...row, planRevision, terms: row.terms ?? NO_TERMS });
}

/** It matches the condition of partial indexes word for word. */
export const IS_BEING_DELETED = Prisma.sql`c.state IN ('retiring', 'retained', 'deleting', 'force_deleting')`;

export function fixedColumns({ id, name, namespace, origin, createdAt }: Cluster): object {
  return { id, name, namespace, origin, created_at: createdAt };
}

/** Large and rarely changed, so written only when they differ. */
export const DESIRED_COLUMNS = ['spec', 'labels', 'annotations'] as const;

export const CHANGING_COLUMNS = [
  ...['state', 'policy', 'deletion_protection', 'expires_at', 'updated_at', 'closed_at', 'braked_at', 'due_at'],
  ...['shoot', 'operation', 'deletion', 'attention', 'work', 'shoot_uid', 'attention_reason'],
  ...['deletion_requested_at', 'deletion_requested_by', 'error_codes', 'credentials_binding'],
  ...['tenant', 'external_id', 'plan', 'plan_revision', 'terms'],
  ...['running_versions', 'version_expires_at'],
] as const;

/** Longer than any filter's value, and short enough for an index, which refuses the whole row otherwise. */
const LONGEST_KEY = 300;

/** An index refuses an entry of much more than this. */
const LONGEST_VERSIONS = 1000;

function runningVersionsKey({ shoot, deletion, closedAt }: Cluster): string | null {
  const running = shoot && !deletion && !closedAt && runningVersionsOf(shoot);
  const key = running ? JSON.stringify(running) : null;
  return key && Buffer.byteLength(key) <= LONGEST_VERSIONS ? key : null;
}

export function changingColumns(cluster: Cluster): Record<(typeof CHANGING_COLUMNS)[number], unknown> {
  const { state, policy, shoot, operation, deletion, attention } = cluster;
  return {
    ...{ state, policy, shoot, operation, ...toStored(cluster) },
    ...{ tenant: cluster.tenant, external_id: cluster.externalId, terms: cluster.terms },
    ...{ plan: cluster.plan, plan_revision: cluster.planRevision },
    deletion_protection: cluster.deletionProtection,
    expires_at: cluster.expiresAt,
    updated_at: cluster.updatedAt,
    closed_at: cluster.closedAt,
    braked_at: cluster.brakedAt,
    due_at: cluster.dueAt,
    running_versions: runningVersionsKey(cluster),
    version_expires_at: cluster.versionExpiresAt,
    shoot_uid: shoot?.metadata.uid,
    attention_reason: attention?.reason,
    deletion_requested_at: deletion?.requestedAt,
    deletion_requested_by: deletion?.requestedBy.slice(0, LONGEST_KEY),
    error_codes: shoot ? errorCodesOf(shoot).map((code) => code.slice(0, LONGEST_KEY)) : [],
    credentials_binding: factsOf(shoot ?? cluster).credentialsBinding?.slice(0, LONGEST_KEY),
  };
}

export function operationColumns(operation: Operation): object {
  const { id, type, status, progress, error, progressedAt, requestedBy, createdAt, finishedAt } = operation;
  return {
    ...{ id, type, status, progress, error },
    progressed_at: progressedAt,
    requested_by: requestedBy,
    created_at: createdAt,
    finished_at: finishedAt,
  };
}
