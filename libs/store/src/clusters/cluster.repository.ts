import { randomUUID } from 'node:crypto';
import { type Cluster, Draft, type Entry, type Moment, type ShootRef } from '@app/lifecycle';
import { readInLargeTurn } from '@app/turns';
import { Injectable } from '@nestjs/common';
import { Database } from '../database/database.js';
import { LIVE } from '../database/live.js';
import { lookup } from '../database/lookups.js';
import type { Prisma } from '../generated/client.js';
import { parseRules, type Rules, RULES } from '../rules/rules-of-cluster.js';
import type { Requested } from './change-statement.js';
import { ChangeWriter } from './change-writer.js';
import { CLUSTER, CLUSTER_FIELDS, isoTime, jsonOfModel, parseCluster } from './cluster-row.js';

/** A cluster with all that the rules need to judge it. */
export interface Situation extends Rules {
  cluster: Cluster;
  version: number;
  moment: Moment;
}

type SituationRow = { cluster: string; bytes: number; rules: string; version: number; now: string };

const RULES_OF_CLUSTER = lookup<Rules>`SELECT ${RULES} FROM (SELECT k.key AS policy, k.other AS tenant) c`;

@Injectable()
export class ClusterRepository {
  constructor(
    private readonly db: Database,
    private readonly writer: ChangeWriter,
  ) {}

  async moment(): Promise<Moment> {
    return { now: (await this.db.now()).toISOString(), newId: randomUUID };
  }

  /** Returns false, having stored nothing, if its name, external id, plan, policy or room in a quota has gone meanwhile. */
  create(change: Requested): Promise<boolean> {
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
        OR: [LIVE, { state: 'deleted', closedAt: { gte: listedAt } }],
      },
      select: { id: true, shootUid: true },
    });
    return new Set(rows.map(({ id, shootUid }) => shootUid ?? id));
  }

  holderOfExternalId(tenant: string, externalId: string): Promise<Cluster | null> {
    return this.one({ closedAt: null, tenant, externalId });
  }

  async situationOf(id: string): Promise<Situation | null> {
    const row = await this.read(async (maxBytes) => {
      // A text that would be dropped stays in PostgreSQL, since the driver allocates four times its size to receive it.
      const [found] = await this.db.prepared<SituationRow>`
        SELECT CASE WHEN octet_length(json) > ${maxBytes}::int THEN '' ELSE json END AS cluster, octet_length(json) AS bytes,
          ${RULES} AS rules, c.version, ${isoTime('clock_timestamp()')} AS now
        FROM clusters c, LATERAL (SELECT ${CLUSTER} AS json OFFSET 0) written WHERE c.id = ${id}::uuid`;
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

  async rulesOf({ policy, tenant }: Pick<Cluster, 'policy' | 'tenant'>): Promise<Rules> {
    return (await this.db.look(RULES_OF_CLUSTER, policy, tenant))!;
  }

  /**
   * Applies a request by compare-and-swap, as a pass does, so exactly one of them wins. After a loss, `request` is asked
   * again. Null if there is no such cluster. If `request` throws, or records no transition, nothing is written.
   */
  async change(
    id: string,
    request: (situation: Situation) => Requested | Promise<Requested>,
  ): Promise<Requested | null> {
    const situation = await this.situationOf(id);
    if (!situation) return null;
    const { cluster, version } = situation;
    const change = await request(situation);
    if (change.transitions.length === 0 || (await this.writer.update(cluster, change, { version }))) return change;
    // Many who keep trying at once would cost time by the square of their number. With the row locked, the next try wins.
    return this.db.transaction(async () => {
      await this.db.client.$executeRaw`SELECT FROM clusters WHERE id = ${id}::uuid FOR NO KEY UPDATE`;
      return this.change(id, request);
    });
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
      if (!found) return null;
      const cluster = jsonOfModel(found);
      return { cluster, bytes: cluster.length };
    });
    return row && parseCluster(row.cluster);
  }

  /** A transaction must not wait for a turn, and need not: the pool bounds how many there are. */
  private readonly read: typeof readInLargeTurn = (query) =>
    this.db.inTransaction ? query(null) : readInLargeTurn(query);
}
