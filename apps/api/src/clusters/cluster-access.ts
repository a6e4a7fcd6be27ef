import type { Principal } from '@app/contract';
import { type Change, type Cluster, Refusal } from '@app/lifecycle';
import { Queues } from '@app/queue';
import { ClusterRepository, Database, type Situation } from '@app/store';
import { log } from '@app/telemetry';
import { Injectable } from '@nestjs/common';
import { maySeeTenant } from '../auth/index.js';
import { Problem } from '../http/index.js';
import { References } from './references.js';

export function noSuchCluster(id: string): Problem {
  return Problem.notFound(`There is no cluster ${id}. GET /v1/clusters lists those that you may see.`);
}

export function asConflict(error: unknown): never {
  if (!(error instanceof Refusal)) throw error;
  throw new Problem(409, error.code, error.message, error.check ? { check: error.check } : {});
}

/** How every route reaches a cluster: within the caller's tenant, and with a wake-up after each change. */
@Injectable()
export class ClusterAccess {
  constructor(
    private readonly db: Database,
    private readonly clusters: ClusterRepository,
    private readonly queues: Queues,
    private readonly references: References,
  ) {}

  async situationOf(caller: Principal, id: string): Promise<Situation> {
    const situation = await this.clusters.situationOf(id);
    if (!situation || !maySeeTenant(caller, situation.cluster.tenant)) throw noSuchCluster(id);
    return situation;
  }

  async get(caller: Principal, id: string): Promise<Cluster> {
    return (await this.situationOf(caller, id)).cluster;
  }

  async change(
    caller: Principal,
    id: string,
    request: (situation: Situation) => Change | Promise<Change>,
  ): Promise<Cluster> {
    const change = await this.clusters
      .change(id, (situation) => {
        if (!maySeeTenant(caller, situation.cluster.tenant)) throw noSuchCluster(id);
        return request(situation);
      })
      .catch(asConflict);
    if (!change) throw noSuchCluster(id);
    this.announce(change);
    return change.cluster;
  }

  /** Returns false if a live cluster has its name or its external id. Throws a 422 if its plan or policy is missing. */
  async create(change: Change): Promise<boolean> {
    if (await this.clusters.create(change)) {
      this.announce(change);
      return true;
    }
    const { policy, plan } = change.cluster;
    await this.references.policy(policy);
    if (plan !== null) await this.references.plan(plan);
    return false;
  }

  /** The request is committed by then, so the caller does not wait for Redis: the sweep replaces a lost wake-up. */
  private announce({ cluster, transitions, effects }: Change): void {
    if (transitions.length === 0) return;
    this.db.afterCommit(async () => {
      for (const { from, to, reason, actor, message } of transitions) {
        log.info({ clusterId: cluster.id, from, to, reason, actor }, message);
      }
      const why = transitions.map(({ reason, actor }) => `${reason}, by ${actor}.`).join(' ');
      await this.queues.wake(cluster.deletion ? 'deprovisioning' : 'provisioning', cluster, why);
      if (effects.some(({ type }) => type === 'runCleaners')) await this.queues.wake('maintenance', cluster, why);
    });
  }
}
