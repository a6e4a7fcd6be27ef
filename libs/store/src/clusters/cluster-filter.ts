import { isId } from '@app/contract';
import { allOf, equals } from '../database/conditions.js';
import { IS_LIVE } from '../database/live.js';
import { Prisma } from '../generated/client.js';

export interface ClusterFilter {
  state?: string[];
  name?: string;
  search?: string;
  namespace?: string;
  tenant?: string;
  externalId?: string;
  plan?: string;
  outdated?: boolean;
  kubernetesVersion?: string;
  versionExpiresBefore?: string;
  label?: { key: string; value: string }[];
  /** A reason, or `true` or `false` for any or none. */
  attention?: string;
}

export type PlanRevision = { name: string; revision: number };

// Both match the expressions of indexes word for word.
const VERSION = "left(c.shoot #>> '{spec,kubernetes,version}', 64)";
const MINOR_VERSION = "substring(c.shoot #>> '{spec,kubernetes,version}', '^[0-9]{1,9}[.][0-9]{1,9}')";

export function hasAttention(wanted: string | boolean | undefined): Prisma.Sql | undefined {
  if (String(wanted) === 'true') return Prisma.sql`c.attention_reason IS NOT NULL`;
  if (String(wanted) === 'false') return Prisma.sql`c.attention_reason IS NULL`;
  return equals('c.attention_reason', wanted?.toString());
}

/** The index on trigrams finds a rare text without reading every name. A text too short to have one is not rare. */
function nameHolds(text: string): Prisma.Sql {
  const exactly = Prisma.sql`strpos(c.name, ${text}) > 0`;
  return text.length < 3 ? exactly : Prisma.sql`trigrams_of(c.name) @> trigrams_of(${text}) AND ${exactly}`;
}

function isFoundBy(text: string): Prisma.Sql {
  const byId = isId(text) ? Prisma.sql`OR c.id = ${text}::uuid` : Prisma.empty;
  return Prisma.sql`((${nameHolds(text.toLowerCase())}) OR c.external_id = ${text} ${byId})`;
}

/** With each revision spelt out, PostgreSQL can tell how many clusters are outdated. With a join it could only guess. */
function isOutdated(revised: PlanRevision[]): Prisma.Sql {
  const behind = revised.map(({ name, revision }) => Prisma.sql`(c.plan = ${name} AND c.plan_revision < ${revision})`);
  return Prisma.sql`(c.closed_at IS NULL AND (${Prisma.join([Prisma.sql`false`, ...behind], ' OR ')}))`;
}

/** `revised` has the plans that are past their first revision. Only the filter `outdated` reads it. */
export function clusterCondition(filter: ClusterFilter, revised: PlanRevision[]): Prisma.Sql {
  const { state, search, outdated, kubernetesVersion, versionExpiresBefore, label = [] } = filter;
  return allOf([
    state ? Prisma.sql`c.state IN (${Prisma.join(state)})` : IS_LIVE,
    equals('c.name', filter.name),
    search === undefined ? undefined : isFoundBy(search),
    equals('c.namespace', filter.namespace),
    equals('c.tenant', filter.tenant),
    equals('c.external_id', filter.externalId),
    equals('c.plan', filter.plan),
    outdated === undefined
      ? undefined
      : Prisma.sql`${isOutdated(revised)} ${Prisma.raw(outdated ? '' : 'IS NOT TRUE')}`,
    equals(kubernetesVersion?.split('.').length === 2 ? MINOR_VERSION : VERSION, kubernetesVersion),
    versionExpiresBefore === undefined
      ? undefined
      : Prisma.sql`c.version_expires_at < ${new Date(versionExpiresBefore)}`,
    ...label.map(({ key, value }) => Prisma.sql`c.labels @> ${JSON.stringify({ [key]: value })}::jsonb`),
    hasAttention(filter.attention),
  ]);
}
