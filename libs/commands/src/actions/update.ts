import { PatchedCluster, validate } from '@app/contract';
import { Garden } from '@app/gardener';
import {
  type Cluster,
  type Desired,
  editFaults,
  type Fault,
  type JudgedEdit,
  judgeUpdate,
  requestUpdate,
  sameJson,
  type Shoot,
  type Time,
  type Update,
  valueAt,
  withPathsFrom,
} from '@app/lifecycle';
import { Database } from '@app/store';
import { Injectable } from '@nestjs/common';
import { References } from '../admission/references.js';
import { unlessGardenFails } from '../garden/cached-lookup.js';
import { Profiles } from '../garden/profiles.js';
import type { Command } from '../model/command.js';
import { DomainError, refuseAny } from '../model/domain-error.js';
import { Executor, type Rule } from './executor.js';
import { patchProposal, type Proposal } from './patch-proposal.js';

type Propose = (cluster: Cluster, now: Time) => Proposal;

/** An update that was accepted, with all that it was judged on. */
export interface Updated {
  before: Cluster;
  after: Cluster;
  edit: JudgedEdit;
}

@Injectable()
export class Updater {
  constructor(
    private readonly executor: Executor,
    private readonly db: Database,
    private readonly references: References,
    private readonly profiles: Profiles,
    private readonly garden: Garden,
  ) {}

  update(command: Command<'update'>, id: string): Promise<Updated> {
    const { caller, request: patch } = command;
    return this.carryOut(command, id, async (seen) => {
      const needsPlan = patch.spec !== undefined || patch.parameters !== undefined;
      const plan = needsPlan ? await this.references.planOf(seen) : null;
      return (cluster, now) => patchProposal(cluster, plan, patch, caller.name, now);
    });
  }

  /** `prepare` reads what it needs once. What it returns is asked again whenever the cluster has changed meanwhile. */
  async carryOut(command: Command, id: string, prepare: (seen: Cluster) => Promise<Propose>): Promise<Updated> {
    const { caller } = command;
    // The garden is asked first, so that a slow answer gives no pass the time to get in between.
    const { cluster: seen, moment } = await this.executor.read(command, id);
    const propose = await prepare(seen);
    const { update: asked } = propose(seen, moment.now);
    // A move may run inside the transaction of its Idempotency-Key, which must not wait for the garden.
    const shoot = needsLiveShoot(seen, asked) && !this.db.inTransaction ? await this.liveShootOf(seen) : undefined;
    const notOffered = asked.spec ? await this.profileFaults(seen, judgeUpdate(seen, asked, shoot), moment.now) : [];

    let judged!: Omit<Updated, 'after'> & { update: Update };
    const rule: Rule = ({ cluster, moment: { now, newId } }) => {
      refuseIfMoved(seen, cluster);
      const { update, finish } = propose(cluster, now);
      const { edit, ...change } = requestUpdate(cluster, update, caller.name, { now, newId }, shoot);
      checkSize(cluster, edit.desired);
      judged = { before: cluster, edit, update };
      return {
        ...finish(change, { now, newId }),
        baseline: { ...cluster, ...baselineOf(cluster, edit, caller.role === 'admin') },
      };
    };
    const after = await this.executor.change(command, id, rule, () => {
      const { before, edit, update } = judged;
      const namesOnlySpec =
        Object.keys(command.request ?? {}).every((key) => key === 'spec' || key === 'reason') &&
        command.action === 'update';
      if (update.spec)
        refuseAny([...editFaults(edit, { hasShoot: before.shoot !== null, namesOnlySpec }), ...notOffered]);
    });
    return { before: judged.before, after, edit: judged.edit };
  }

  /** While the garden is down, an update is judged on what was last seen, and the garden has the last word later. */
  private async liveShootOf(cluster: Cluster): Promise<Shoot | undefined> {
    return (await unlessGardenFails((signal) => this.garden.getShoot(cluster, { signal }))) ?? undefined;
  }

  private async profileFaults({ namespace, shoot }: Cluster, edit: JudgedEdit, now: Time): Promise<Fault[]> {
    const { expected, desired, written } = edit;
    if (!written.some(([root]) => root === 'spec')) return [];
    const before = shoot ? withPathsFrom(expected, desired, written).spec : undefined;
    return this.profiles.faultsOf(namespace, desired.spec, now, before);
  }
}

/** A new label or annotation is written whatever the Shoot has, so that common case costs the garden nothing. */
function needsLiveShoot(cluster: Cluster, update: Update): boolean {
  if (!cluster.shoot || cluster.deletion || cluster.closedAt) return false;
  return update.spec !== undefined || judgeUpdate(cluster, update).restated.length > 0;
}

/**
 * Differs from what the cluster asks for afterwards exactly where the Shoot will change, so rights are checked on what
 * is written. Accepting what is live writes nothing. An admin may also put back what was asked for before.
 */
function baselineOf(cluster: Cluster, { expected, desired, written }: JudgedEdit, byAdmin: boolean): Desired {
  const { spec, labels, annotations } = cluster;
  const isNew = written.filter(
    (path) => !sameJson(valueAt({ spec, labels, annotations }, path), valueAt(desired, path)),
  );
  return withPathsFrom(expected, desired, byAdmin ? isNew : written);
}

/** Many small patches must not build what one request may not. A part that is too large already may change, but not grow. */
function checkSize(before: Desired, after: Desired): void {
  for (const part of ['spec', 'labels', 'annotations'] as const) {
    if (after[part] === before[part]) continue;
    const result = validate(PatchedCluster, { [part]: after[part] });
    if (result.valid) continue;
    const grows = JSON.stringify(after[part]).length > JSON.stringify(before[part]).length;
    if (grows || validate(PatchedCluster, { [part]: before[part] }).valid) refuseAny(result.errors);
  }
}

/** What was read for one tenant, plan or revision must not be written under another. */
function refuseIfMoved(seen: Cluster, cluster: Cluster): void {
  if ((['tenant', 'plan', 'planRevision'] as const).every((key) => seen[key] === cluster[key])) return;
  const message = `Cluster ${cluster.name} got another tenant, plan or revision meanwhile. Send the request again.`;
  throw DomainError.conflict('invalid_state', message);
}
