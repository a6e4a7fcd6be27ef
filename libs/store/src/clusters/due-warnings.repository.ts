import { DEFAULT_WARN_SECONDS } from '@app/lifecycle';
import { Injectable } from '@nestjs/common';
import { Database } from '../database/database.js';
import { Prisma } from '../generated/client.js';

const LATEST = Prisma.sql`(SELECT max(until) FROM horizons)`;

function isUnwarned(kind: string, date: Prisma.Sql): Prisma.Sql {
  return Prisma.sql`${date} <= (SELECT until FROM horizons WHERE name = c.policy)
    AND (c.work -> 'warnedOf' ->> ${kind})::timestamptz IS DISTINCT FROM ${date}`;
}

@Injectable()
export class DueWarningsRepository {
  constructor(private readonly db: Database) {}

  /**
   * Makes due each cluster that is owed a warning. The rule still decides: this only finds the rows, by their indexes.
   * A cluster that will expire or be purged is due by that time at the latest, whichever release stored it.
   */
  async markDue(): Promise<void> {
    const purgeAt = Prisma.sql`(c.deletion ->> 'purgeAt')::timestamptz`;
    await this.db.client.$executeRaw`
      WITH horizons AS (
        SELECT name, now() + make_interval(secs => seconds) AS until
        FROM policies, coalesce((rules ->> 'warnSeconds')::int, ${DEFAULT_WARN_SECONDS}::int) seconds WHERE seconds > 0
      ), owed AS (
        SELECT id FROM clusters c WHERE (c.deletion IS NOT NULL) = false AND c.due_at > now() AND c.due_at <= ${LATEST}
          AND NOT c.deletion_protection AND c.expires_at > now()
          AND ${isUnwarned('expiry_approaching', Prisma.sql`c.expires_at`)}
        UNION ALL
        SELECT id FROM clusters c WHERE c.state IN ('retiring', 'retained') AND ${purgeAt} > now()
          AND ${isUnwarned('purge_approaching', purgeAt)}
        UNION ALL
        SELECT id FROM clusters c WHERE c.version_expires_at <= ${LATEST} AND c.deletion IS NULL
          AND ${isUnwarned('version_expiring', Prisma.sql`c.version_expires_at`)}
      )
      UPDATE clusters SET due_at = now() WHERE id = ANY (ARRAY(
        SELECT id FROM clusters WHERE id = ANY (ARRAY(TABLE owed)) AND closed_at IS NULL AND (due_at IS NULL OR due_at > now())
        FOR NO KEY UPDATE SKIP LOCKED))`;
  }
}
