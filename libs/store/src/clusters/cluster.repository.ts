import { randomUUID } from 'node:crypto';
import { type Change, type Cluster, Draft, type Entry, type Moment, type ShootRef, type Time } from '@app/lifecycle';
import { readInLargeTurn } from '@app/turns';
import { Injectable } from '@nestjs/common';
import { Database } from '../database/database.js';
import { PREPARED } from '../database/prepared.js';
import type { Prisma } from '../generated/client.js';
import { parseRules, type Rules, RULES } from '../rules/rules-of-cluster.js';
import { ChangeWriter } from './change-writer.js';
import { CLUSTER, CLUSTER_FIELDS, isoTime, jsonOfModel, parseCluster } from './cluster-row.js';

/** A cluster with all that the rules need to judge it. */
export interface Situation extends Rules {
  cluster: Cluster;
  version: number;
  moment: Moment;
}

type PolicyAndTenant = Pick<Cluster, 'policy' | 'tenant'>;

@Injectable()
export class ClusterRepository {
  constructor(
    private readonly db: Database,
    private readonly writer: ChangeWriter,
  ) {}

  async moment(): Promise<Moment> {
    return { now: (await this.db.now()).toISOString(), newId: randomUUID };
  }

  /** Returns false, having stored nothing, if a live cluster has its name or external id, or its plan or policy is gone. */
  create(change: Change): Promise<boolean> {
    return this.writer.insert(change);
  }

  find(id: string): Promise<Cluster | null> {
    return this.one({ id });
  }

  /** A name is held until its Shoot is gone. */
  holderOfName({ namespace, name }: ShootRef): Promise<Cluster | null> {
    return this.one({ closedAt: null, namespace, name });
  }

  /**
   * What makes a Shoot a live cluster's: the recorded uid or, while there is none, the cluster's id in its label. A list
   * from the garden may still show Shoots that have gone since, so clusters deleted in that time count too.
   */
  async ownedShoots(namespace: string, { listedSecondsAgo }: { listedSecondsAgo: number }): Promise<Set<string>> {
    const listedAt = new Date((await this.db.now()).getTime() - listedSecondsAgo * 1000);
    const rows = await this.db.client.cluster.findMany({
      where: {
        namespace,
        OR: [{ state: { notIn: ['deleted', 'released'] } }, { state: 'deleted', closedAt: { gte: listedAt } }],
      },
      select: { id: true, shootUid: true },
    });
    return new Set(rows.map(({ id, shootUid }) => shootUid ?? id));
  }

  holderOfExternalId(tenant: string, externalId: string): Promise<Cluster | null> {
    return this.one({ closedAt: null, tenant, externalId });
  }

  async situationOf(id: string): Promise<Situation | null> {
    const row = await this.read(async () => {
      const [found] = await this.db.client.$queryRaw<
        { cluster: string; rules: string; version: number; now: string }[]
      >`${PREPARED}
      SELECT ${CLUSTER} AS cluster, ${RULES} AS rules, c.version, ${isoTime('clock_timestamp()')} AS now
      FROM clusters c WHERE c.id = ${id}::uuid`;
      return found;
    });
    if (!row) return null;
    return {
      cluster: parseCluster(row.cluster),
      ...parseRules(row.rules),
      version: row.version,
      moment: { now: row.now, newId: randomUUID },
    };
  }

  /** The policies and pauses of many clusters, from one snapshot. */
  async rulesAmong(clusters: PolicyAndTenant[]): Promise<{ rulesOf: (cluster: PolicyAndTenant) => Rules; now: Time }> {
    const keyOf = ({ policy, tenant }: PolicyAndTenant): string => JSON.stringify([policy, tenant]);
    const pairs = [...new Map(clusters.map((cluster) => [keyOf(cluster), cluster])).values()];
    const [row] = await this.db.sharedRead<{ rules: string[]; now: string }>`
      SELECT ${isoTime('clock_timestamp()')} AS now, ARRAY(
        SELECT ${RULES}
        FROM unnest(${pairs.map(({ policy }) => policy)}::text[], ${pairs.map(({ tenant }) => tenant)}::text[])
          WITH ORDINALITY c (policy, tenant)
        ORDER BY ordinality) AS rules`;
    const { rules, now } = row!;
    const byKey = new Map(pairs.map((pair, index) => [keyOf(pair), parseRules(rules[index] as string)]));
    return { rulesOf: (cluster) => byKey.get(keyOf(cluster)) as Rules, now };
  }

  /**
   * Applies a request by compare-and-swap, as a pass does, so exactly one of them wins. After a loss, `request` is asked
   * again. Null if there is no such cluster. If `request` throws, or records no transition, nothing is written.
   */
  async change(id: string, request: (situation: Situation) => Change | Promise<Change>): Promise<Change | null> {
    for (;;) {
      const situation = await this.situationOf(id);
      if (!situation) return null;
      const { cluster, version } = situation;
      const change = await request(situation);
      if (change.transitions.length === 0 || (await this.writer.update(cluster, change, { version }))) return change;
      // Many who keep trying at once would cost time by the square of their number. In a transaction, the next try wins.
      await this.db.client.$executeRaw`SELECT FROM clusters WHERE id = ${id}::uuid FOR NO KEY UPDATE`;
    }
  }

  /** Adds a step to the cluster's history, and makes the cluster due. */
  async note(id: string, { credentialId, ...entry }: Entry & { credentialId?: string }): Promise<void> {
    await this.change(id, ({ cluster, moment }) => {
      const draft = new Draft(cluster, moment);
      draft.note(entry);
      const change = draft.change();
      return { ...change, transitions: change.transitions.map((step) => ({ ...step, credentialId })) };
    });
  }

  private async one(where: Prisma.ClusterWhereInput): Promise<Cluster | null> {
    const row = await this.read(async () => {
      const found = await this.db.client.cluster.findFirst({ where, select: CLUSTER_FIELDS });
      return found && { cluster: jsonOfModel(found) };
    });
    return row && parseCluster(row.cluster);
  }

  /** A transaction must not wait for a turn, and need not: the pool bounds how many there are. */
  private read<Row extends { cluster: string } | null | undefined>(query: () => Promise<Row>): Promise<Row> {
    return this.db.inTransaction ? query() : readInLargeTurn(query, (row) => row?.cluster.length ?? 0);
  }
}
