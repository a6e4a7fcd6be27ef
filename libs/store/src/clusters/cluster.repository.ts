import { randomUUID } from 'node:crypto';
import { type Change, type Cluster, Draft, type Entry, type Moment, type ShootRef } from '@app/lifecycle';
import { Injectable } from '@nestjs/common';
import { Database } from '../database/database.js';
import { PREPARED } from '../database/prepared.js';
import { Prisma } from '../generated/client.js';
import { parseRules, type Rules, RULES } from '../rules/rules-of-cluster.js';
import { ChangeWriter } from './change-writer.js';
import { CLUSTER, IS_LIVE, isoTime, parseCluster } from './cluster-row.js';

/** A cluster with all that the rules need to judge it. */
export interface Situation extends Rules {
  cluster: Cluster;
  moment: Moment;
}

@Injectable()
export class ClusterRepository {
  constructor(
    private readonly db: Database,
    private readonly writer: ChangeWriter,
  ) {}

  async moment(): Promise<Moment> {
    return { now: (await this.db.now()).toISOString(), newId: randomUUID };
  }

  /** Returns false, having stored nothing, if a live cluster has its name or its external id. */
  create(change: Change): Promise<boolean> {
    return this.writer.insert(change);
  }

  find(id: string): Promise<Cluster | null> {
    return this.one(Prisma.sql`c.id = ${id}::uuid`);
  }

  /** A name is held until its Shoot is gone. */
  holderOfName({ namespace, name }: ShootRef): Promise<Cluster | null> {
    return this.one(Prisma.sql`c.closed_at IS NULL AND c.namespace = ${namespace} AND c.name = ${name}`);
  }

  /** What makes a Shoot a live cluster's: the recorded uid or, while there is none, the cluster's id in its label. */
  async ownedShoots(namespace: string): Promise<Set<string>> {
    const rows = await this.db.client.$queryRaw<{ uid: string }[]>`
      SELECT coalesce(shoot_uid, id::text) AS uid FROM clusters c WHERE ${IS_LIVE} AND c.namespace = ${namespace}`;
    return new Set(rows.map(({ uid }) => uid));
  }

  holderOfExternalId(tenant: string, externalId: string): Promise<Cluster | null> {
    const condition = Prisma.sql`c.closed_at IS NULL AND c.tenant = ${tenant} AND c.external_id = ${externalId}`;
    return this.one(condition);
  }

  async situationOf(id: string): Promise<Situation | null> {
    const [row] = await this.db.client.$queryRaw<{ cluster: string; rules: string; now: string }[]>`${PREPARED}
      SELECT ${CLUSTER} AS cluster, ${RULES} AS rules, ${isoTime('clock_timestamp()')} AS now
      FROM clusters c WHERE c.id = ${id}::uuid`;
    if (!row) return null;
    return {
      cluster: parseCluster(row.cluster),
      ...parseRules(row.rules),
      moment: { now: row.now, newId: randomUUID },
    };
  }

  /**
   * Applies a request under the row's lock. A pass that decided before it cannot record after it, so exactly one of
   * them wins. Null if there is no such cluster. If `request` throws, or records no transition, nothing is written.
   */
  change(id: string, request: (situation: Situation) => Change | Promise<Change>): Promise<Change | null> {
    return this.db.transaction(async () => {
      // A statement of its own, so that the next one sees all that the lock's last holder wrote.
      await this.db.client.$executeRaw`${PREPARED} SELECT FROM clusters WHERE id = ${id}::uuid FOR NO KEY UPDATE`;
      const situation = await this.situationOf(id);
      if (!situation) return null;
      const change = await request(situation);
      if (change.transitions.length > 0) await this.writer.update(situation.cluster, change);
      return change;
    });
  }

  /** Adds a step to the cluster's history, and makes the cluster due. */
  async note(id: string, entry: Entry): Promise<void> {
    await this.change(id, ({ cluster, moment }) => {
      const draft = new Draft(cluster, moment);
      draft.note(entry);
      return draft.change();
    });
  }

  private async one(condition: Prisma.Sql): Promise<Cluster | null> {
    const [row] = await this.db.client.$queryRaw<{ cluster: string }[]>`
      SELECT ${CLUSTER} AS cluster FROM clusters c WHERE ${condition}`;
    return row ? parseCluster(row.cluster) : null;
  }
}
