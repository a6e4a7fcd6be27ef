import { Injectable } from '@nestjs/common';
import { Database } from '../database/database.js';

export interface FleetStatistics {
  states: { state: string; count: number }[];
  attention: { reason: string; count: number }[];
  pauses: { scope: string; byBudget: boolean; count: number }[];
  openLeaks: number;
  oldestOpenLeakSeconds: number;
  leakedResources: number;
  failingCloudChecks: number;
  replacedNamespaces: number;
  failingWebhooks: number;
  pendingDeliveries: number;
}

export interface DeletionStatistics {
  /** `bucket` is the index of the first bound that is not exceeded, or the number of bounds. */
  ended: { forced: boolean; bucket: number; count: number; seconds: number }[];
  /** `reason` and `codes` are those of the transition to `force_deleting`. */
  forces: { reason: string; codes: string[] | null; count: number }[];
}

/** From `from`, up to but not including `to`. A missing end is open. */
export interface Period {
  from?: Date;
  to?: Date;
}

/** Counts over the whole installation, for monitoring. */
@Injectable()
export class StatisticsRepository {
  constructor(private readonly db: Database) {}

  async fleet(): Promise<FleetStatistics> {
    const [statistics] = await this.db.client.$queryRaw<[FleetStatistics]>`
      SELECT
        (SELECT coalesce(json_agg(s), '[]') FROM (SELECT state, count(*) FROM clusters GROUP BY 1) s) AS states,
        (SELECT coalesce(json_agg(a), '[]') FROM (
          SELECT attention_reason AS reason, count(*) FROM clusters WHERE attention_reason IS NOT NULL GROUP BY 1
        ) a) AS attention,
        (SELECT coalesce(json_agg(p), '[]') FROM (
          SELECT scope, budget IS NOT NULL AS "byBudget", count(*) FROM pauses WHERE lifted_at IS NULL GROUP BY 1, 2
        ) p) AS pauses,
        (SELECT count(*)::int FROM leaks WHERE resolved_at IS NULL) AS "openLeaks",
        (SELECT coalesce(extract(epoch FROM now() - min(created_at)), 0)::float8 FROM leaks WHERE resolved_at IS NULL)
          AS "oldestOpenLeakSeconds",
        (SELECT coalesce(sum(k.leaked), 0)::int FROM cloud_checks k JOIN leaks l ON l.cluster_id = k.id
          WHERE l.resolved_at IS NULL) AS "leakedResources",
        (SELECT count(*)::int FROM cloud_checks WHERE error IS NOT NULL AND due_at IS NOT NULL) AS "failingCloudChecks",
        (SELECT count(*)::int FROM garden_namespaces WHERE rival_uid IS NOT NULL) AS "replacedNamespaces",
        (SELECT count(*)::int FROM webhooks w WHERE w.disabled_at IS NOT NULL OR EXISTS (
          SELECT FROM webhook_deliveries WHERE webhook_name = w.name AND status = 'pending' AND attempts > 0
        )) AS "failingWebhooks",
        (SELECT coalesce(sum(
          (SELECT count(*) FROM webhook_deliveries WHERE webhook_name = w.name AND status = 'pending')
        ), 0)::int FROM webhooks w) AS "pendingDeliveries"`;
    return statistics;
  }

  /** The deletions of Shoots that ended in the period, by their length in seconds, and the forces made in it. */
  async deletions({ from, to }: Period, bounds: readonly number[]): Promise<DeletionStatistics> {
    const [start, end] = [from?.toISOString() ?? '-infinity', to?.toISOString() ?? 'infinity'];
    // Every force has a leak report, so those lead to its transition without an index over the whole history.
    // width_bucket puts a value that equals a bound above it, hence the half millisecond.
    const [statistics] = await this.db.client.$queryRaw<[DeletionStatistics]>`
      WITH ended AS MATERIALIZED (
        SELECT deletion->>'forcedAt' IS NOT NULL AS forced,
          greatest(date_part('epoch', closed_at - (deletion->>'startedAt')::timestamptz), 0) AS seconds
        FROM clusters
        WHERE closed_at >= ${start}::timestamptz AND closed_at < ${end}::timestamptz
          AND state = 'deleted' AND deletion->>'startedAt' IS NOT NULL
        UNION ALL
        SELECT forced, greatest(seconds, 0) FROM erased_deletions
        WHERE closed_at >= ${start}::timestamptz AND closed_at < ${end}::timestamptz AND seconds IS NOT NULL
      )
      SELECT
        (SELECT coalesce(json_agg(e), '[]') FROM (
          SELECT forced, width_bucket(seconds - 0.0005, ${bounds}::float8[]) AS bucket, count(*), sum(seconds) AS seconds
          FROM ended GROUP BY 1, 2
        ) e) AS ended,
        (SELECT coalesce(json_agg(f), '[]') FROM (
          SELECT t.reason, t.evidence->'codes' AS codes, count(*)
          FROM leaks l, LATERAL (
            SELECT reason, evidence FROM transitions
            WHERE cluster_id = l.cluster_id AND to_state = 'force_deleting' ORDER BY id LIMIT 1
          ) t
          WHERE l.created_at >= ${start}::timestamptz AND l.created_at < ${end}::timestamptz GROUP BY 1, 2
          UNION ALL
          SELECT force_reason, force_codes, count(*) FROM erased_deletions
          WHERE force_at >= ${start}::timestamptz AND force_at < ${end}::timestamptz GROUP BY 1, 2
        ) f) AS forces`;
    return statistics;
  }
}
