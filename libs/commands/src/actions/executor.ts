import type { Change, Cluster } from '@app/lifecycle';
import { Queues } from '@app/queue';
import {
  AuditRepository,
  ClusterRepository,
  Database,
  HandoverRepository,
  type Requested,
  type Situation,
} from '@app/store';
import { log } from '@app/telemetry';
import { Turns } from '@app/turns';
import { Injectable } from '@nestjs/common';
import { Admission } from '../admission/admission.js';
import type { PlanAndTenant, Command, Write } from '../model/command.js';
import { References } from '../admission/references.js';
import { asConflict, noSuchCluster } from '../model/refusals.js';
import { refuseIfStale } from '../model/revision.js';
import { auditEntryOf, signed } from './audit-entry.js';

/** With a `baseline`, rights are checked on what differs from that, and not from the stored cluster. */
export type Rule = (situation: Situation) => RuleResult | Promise<RuleResult>;
type RuleResult = Change & { baseline?: Cluster };

/** The steps that all commands share: admit, ask the rule, store all or nothing, and wake a worker. */
@Injectable()
export class Executor {
  /** Changes of one cluster wait here, where they hold no connection and cannot lose a race with each other. */
  private readonly turns = new Turns({ total: Infinity, perLane: 1 });

  constructor(
    private readonly db: Database,
    private readonly clusters: ClusterRepository,
    private readonly audit: AuditRepository,
    private readonly handovers: HandoverRepository,
    private readonly queues: Queues,
    private readonly admission: Admission,
    private readonly references: References,
  ) {}

  /** Admits a command that has to look at its cluster, or ask the garden, before it writes. */
  async read(command: Command, id: string): Promise<Situation> {
    const situation = await this.clusters.situationOf(id);
    if (!situation) throw noSuchCluster(id);
    this.admission.admitRequest(command, situation.cluster);
    return situation;
  }

  /**
   * Changes a cluster by compare-and-swap. If a pass or another command gets in first, the command is judged again.
   * `check` may refuse a write that the caller has the right to make.
   */
  change(command: Command, id: string, rule: Rule, check?: (write: Write) => void): Promise<Cluster> {
    let before!: Cluster;
    const judge = async (situation: Situation): Promise<Requested> => {
      before = situation.cluster;
      this.admission.admitRequest(command, before);
      refuseIfStale(before, command.revisions);
      const { baseline = before, ...change } = await rule(situation);
      const write = { before, after: change.cluster };
      const growth = await this.admission.admitWrite(command, { ...write, before: baseline, stored: before });
      check?.(write);
      // The store writes no change that lacks a transition.
      return command.dryRun ? { ...change, transitions: [] } : { ...signed(command, before, change), growth };
    };
    return this.inTurn(command, id, async () => {
      const change = await this.clusters.change(id, judge).catch(asConflict);
      if (!change) throw noSuchCluster(id);
      if (!command.dryRun) await this.conclude(command, before, change);
      return change.cluster;
    });
  }

  /**
   * Stores a new cluster, once `admitRequest` has passed. Returns false if a live cluster has its name or its external
   * id, or has just taken its room in the quota. A dry run does not find that out.
   */
  async insert(command: Command, change: Change, planAndTenant: PlanAndTenant, check?: () => void): Promise<boolean> {
    const growth = await this.admission.admitWrite(command, { before: null, after: change.cluster }, planAndTenant);
    check?.();
    if (command.dryRun) return true;
    if (await this.clusters.create({ ...signed(command, null, change), growth })) {
      this.db.afterCommit(() => this.wake(change));
      return true;
    }
    // The insert also fails if the policy or the plan has been removed meanwhile.
    const { policy, plan } = change.cluster;
    await this.references.policy(policy);
    if (plan !== null) await this.references.plan(plan);
    return false;
  }

  /**
   * A transaction that is open already may hold a lock that the turn's holder needs, so it does not wait. Most commands are
   * one statement, and need no transaction.
   */
  private inTurn<T>({ action, alsoStore }: Command, id: string, work: () => Promise<T>): Promise<T> {
    if (this.db.inTransaction) return work();
    return this.turns.run(id, action === 'move' || alsoStore ? () => this.db.transaction(work) : work);
  }

  private async conclude(command: Command, before: Cluster, change: Change): Promise<void> {
    await command.alsoStore?.(before, change);
    if (before.tenant !== change.cluster.tenant) await this.handOver(command, before, change.cluster);
    if (change.transitions.length > 0) return this.db.afterCommit(() => this.wake(change));
    // A command that leaves its cluster as it is has an audit entry too.
    const entry = auditEntryOf(command, { before, after: change.cluster });
    await this.db.transaction(() => this.audit.record(command.caller, entry));
  }

  /** The move's own audit entry has the new tenant. A second one tells the old tenant's log where the cluster went. */
  private async handOver(command: Command, before: Cluster, after: Cluster): Promise<void> {
    const entry = auditEntryOf(command, { before, after });
    await this.audit.record(command.caller, { ...entry, action: 'move_out', tenant: before.tenant });
    await this.handovers.handOver(after.id, { from: before.tenant, to: after.tenant });
  }

  /** The command is committed by now, so the caller does not wait for Redis: the sweep replaces a lost wake-up. */
  private wake({ cluster, transitions, effects }: Change): void {
    for (const { from, to, reason, actor, message } of transitions) {
      log.info({ clusterId: cluster.id, from, to, reason, actor }, message);
    }
    const why = transitions.map(({ reason, actor }) => `A request by ${actor}: ${reason}.`).join(' ');
    void this.queues.wake(cluster.deletion ? 'deprovisioning' : 'provisioning', cluster, why);
    if (effects.some(({ type }) => type === 'runCleaners')) void this.queues.wake('maintenance', cluster, why);
  }
}
