import type { Pause, Policy } from '@app/lifecycle';
import type { DatabaseClient } from '../database/database.js';
import { IS_LIVE } from '../database/live.js';
import { Prisma } from '../generated/client.js';

export const DEFAULT_POLICY = 'default';

export interface Rules {
  policy: Policy;
  /** Those that apply to this cluster. */
  pauses: Pause[];
  rulesVersion: number;
}

/** Whether the pause `p` applies to the cluster `c`. */
const COVERS = Prisma.sql`coalesce(p.policy, c.policy) = c.policy AND coalesce(p.tenant, c.tenant) = c.tenant`;

/** The rules for the row `c`, all from one snapshot. Only a closed cluster can have outlived its policy. */
export const RULES = Prisma.sql`json_build_object(
  'policy', coalesce(
    (SELECT rules FROM policies WHERE name = c.policy),
    (SELECT rules FROM policies WHERE name = ${Prisma.raw(`'${DEFAULT_POLICY}'`)})),
  'pauses', ARRAY(
    SELECT json_build_object('id', p.id, 'scope', p.scope, 'reason', p.reason, 'budget', p.budget) FROM pauses p
    WHERE p.lifted_at IS NULL AND ${COVERS}
    ORDER BY p.seq),
  'rulesVersion', (SELECT rules_version FROM installation))::text`;

export function parseRules(json: string): Rules {
  return JSON.parse(json) as Rules;
}

/** Voids the decisions that passes under way have made, so that none is sent under rules that no longer hold. */
export async function rulesChanged(client: DatabaseClient): Promise<void> {
  await client.installation.updateMany({ data: { rulesVersion: { increment: 1 } } });
}

/** Makes due the clusters that may be waiting on a rule. An idle fleet is left alone. */
export async function reconsider(
  client: DatabaseClient,
  { policy, tenant, brakeLifted }: { policy: string | null; tenant: string | null; brakeLifted: boolean },
): Promise<void> {
  await client.$executeRaw`
    UPDATE clusters SET version = version + 1, due_at = now(),
      braked_at = CASE WHEN ${brakeLifted} THEN clock_timestamp() ELSE braked_at END
    WHERE id IN (
      SELECT id FROM clusters c
      WHERE ${IS_LIVE} AND (c.due_at IS NOT NULL OR c.deletion IS NOT NULL OR c.attention_reason IS NOT NULL)
        AND c.policy = coalesce(${policy}, c.policy) AND c.tenant = coalesce(${tenant}, c.tenant)
      ORDER BY id FOR NO KEY UPDATE)`;
}
