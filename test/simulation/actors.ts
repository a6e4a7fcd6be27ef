// Plays the events of a history, and keeps track of what callers may expect in the end.
import {
  adopt,
  after,
  type Change,
  escalate,
  type Escalation,
  Refusal,
  release,
  requestCreation,
  requestDeletion,
  requestPower,
  requestRestore,
  requestRetry,
  requestUpdate,
} from '@app/lifecycle';
import { checkAllowedActions } from './allowed-actions.js';
import { CONFIRM, FORCE } from './garden.js';
import { type Event, type History, policyOf } from './history.js';
import { must } from './witness.js';
import type { World } from './world.js';

export const FOREIGN_FINALIZER = 'backup.example/snapshots';
export const SCHEDULES = [{ start: '0 20 * * *', end: '0 7 * * *' }];
const HIBERNATION = {
  none: {},
  schedule: { hibernation: { schedules: SCHEDULES } },
  asleep: { hibernation: { enabled: true } },
};
const NAME = { name: 'web', namespace: 'garden-dev' };

export class Actors {
  /** Whether the cluster should end up hibernated. Undefined once an outsider has raced a caller for it. */
  asleep: boolean | undefined;
  purpose = 'testing';
  private outsiderPowerVersion = 0;

  constructor(private readonly world: World) {}

  start({ start, hibernation, creation, deletion }: History): void {
    const { world } = this;
    const spec = {
      purpose: this.purpose,
      provider: { type: 'aws', workers: [{ name: 'a' }] },
      ...HIBERNATION[hibernation],
    };
    const settings = { tenant: 'default', plan: null, policy: 'default', externalId: null, deletionProtection: false };
    this.asleep = hibernation === 'asleep';
    Object.assign(world.gardenlet.ailments, { reconcile: creation, delete: deletion });
    if (start === 'adopted') {
      world.garden.create({ metadata: NAME, spec }, 'adoptee');
      world.gardenlet.step();
      world.gardenlet.step();
      world.cluster = adopt(world.garden.shoot!, settings, world.policy, 'admin', world.moment).cluster;
      return;
    }
    const fields = { ...NAME, ...settings, spec, labels: {}, annotations: {}, expiresAt: null };
    world.cluster = requestCreation(fields, 'caller', world.moment).cluster;
    if (start !== 'requested') world.run(20);
    if (start === 'deletion requested') this.play({ do: 'DELETE', gracePeriodSeconds: undefined });
  }

  play(event: Event): void {
    const { world } = this;
    world.clock.now += 1;
    world.log?.(
      `${world.moment.now.slice(8, 19)} ${Object.values(event)
        .map((v) => (typeof v === 'string' ? v : JSON.stringify(v)))
        .join(' ')}`,
    );
    try {
      this.act(event);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      world.witness.reached.add(`refused: ${error.obstacle.code}`);
      world.log?.(`    refused: ${error.obstacle.code}`);
    }
    checkAllowedActions(world);
  }

  private act(event: Event): unknown {
    const { world } = this;
    const { cluster, witness, moment } = world;
    switch (event.do) {
      case 'run':
        return world.run(event.seconds);
      case 'run until':
        return world.run(event.seconds, event.fault);
      case 'pass':
        return world.pass(event.lag);
      case 'pass with':
        return world.pass(event.lag, event.fault);
      case 'late writes land':
        return world.lateWrites.splice(0).forEach((sent) => {
          const { kind } = world.land(sent);
          witness.reached.add(`late ${sent.action.step}: ${kind}`);
          world.log?.(`    ${sent.action.step}: ${kind}`);
        });
      case 'clock steps':
        return world.stepClock(event.seconds);
      case 'gardenlet':
        return world.gardenlet[event.does]();
      case 'ailment':
        return (world.gardenlet.ailments[event.flow] = event.ailment);
      case 'garden refuses':
        return (world.garden.refuses = event.what);
      case 'from now on the garden':
        return (world.garden.defect = event.it);
      case 'DELETE':
        return this.delete(event.gracePeriodSeconds);
      case 'request':
        if (event.to === 'retry') return world.record(requestRetry(cluster, 'caller', moment));
        world.record(requestPower(cluster, event.to, 'caller', moment));
        return (this.asleep = this.outsiderWasSeen ? event.to === 'hibernate' : undefined);
      case 'restore':
        world.record(requestRestore(cluster, 'caller', moment));
        if (!this.outsiderWasSeen) this.asleep = undefined;
        witness.keptHold = witness.deletion!.held;
        return (witness.deletion = null);
      case 'PATCH':
        world.record(requestUpdate(cluster, { spec: { purpose: event.purpose } }, 'caller', moment));
        return (this.purpose = event.purpose);
      case 'PATCH settings': {
        const expiresAt = event.expiresIn && after(moment.now, event.expiresIn);
        return world.record(requestUpdate(cluster, { deletionProtection: event.protect, expiresAt }, 'caller', moment));
      }
      case 'escalate':
        return this.escalate(event.action, event.by);
      case 'release':
        world.record(release(cluster, { actor: 'admin' }, moment));
        return (witness.released = true);
      case 'pause':
        return (world.pauses = [
          ...world.pauses,
          { id: 'pause', scope: event.scope, reason: 'an incident', budget: null },
        ]);
      case 'lift pauses':
        world.spentBudgets.clear();
        if (world.pauses.length === 0) return;
        world.pauses = [];
        if (witness.deletion) Object.assign(witness.deletion, { retriedAt: 0, lastRetries: 0, lastRetriesAtMost: 0 });
        return world.reconsider({ brakeLifted: true });
      case 'others spend the budget':
        return world.spentBudgets.add(event.budget);
      case 'policy changes':
        world.policy = policyOf(event.policy);
        if (witness.deletion) witness.deletion.lastRetries = 0;
        return world.reconsider({ brakeLifted: false });
      case 'finalizer strategy':
        return world.restart(event.strategy);
      case 'outsider':
        return this.meddle(event.does);
    }
  }

  private get outsiderWasSeen(): boolean {
    return Number(this.world.cluster.shoot?.metadata.resourceVersion ?? 0) >= this.outsiderPowerVersion;
  }

  private delete(gracePeriodSeconds: number | undefined): void {
    const { cluster, witness, policy, moment } = this.world;
    const change: Change = requestDeletion(cluster, policy, { actor: 'caller', gracePeriodSeconds }, moment);
    if (!witness.deletion) {
      must(!cluster.deletionProtection, 'a protected cluster refuses DELETE');
      const { type = 'Create', state } = cluster.shoot?.status?.lastOperation ?? {};
      witness.deletionBegan(policy, gracePeriodSeconds, type !== 'Create' || state === 'Succeeded');
    } else if (gracePeriodSeconds !== undefined) {
      witness.deletionRepeated(policy, gracePeriodSeconds);
    }
    this.world.record(change);
  }

  private escalate(action: Escalation['action'], actor: string): void {
    const { world } = this;
    const escalation = { action, reason: 'on call', actor, finalizer: FOREIGN_FINALIZER };
    world.record(escalate(world.cluster, world, escalation, world.moment));
    const { deletion } = world.witness;
    if (!deletion) return void (world.witness.keptHold = false);
    if (action === 'hold') Object.assign(deletion, { held: true, retriedAt: 0 });
    if (action === 'resume' && deletion.held)
      Object.assign(deletion, { held: false, lastRetries: 0, lastRetriesAtMost: 0 });
    if (action === 'purge') deletion.purgeAt = 0;
    if (action === 'force') world.witness.approved(actor, world.policy, world.moment.now);
    if (action === 'retry') deletion.adminRetries += 1;
  }

  private meddle(deed: Extract<Event, { do: 'outsider' }>['does']): unknown {
    const { garden, cluster } = this.world;
    switch (deed) {
      case 'delete':
        garden.patch({ metadata: { annotations: { [CONFIRM]: 'true' } } });
        return garden.delete();
      case 'force':
        return garden.patch({ metadata: { annotations: { [FORCE]: 'true' } } });
      case 'add finalizer':
      case 'remove finalizer':
        return garden.setFinalizer(FOREIGN_FINALIZER, deed === 'add finalizer');
      case 'remove our label': {
        // Until the uid is recorded, the label is all that makes a Shoot ours.
        const isRecorded = cluster.shoot && cluster.shoot.metadata.uid === garden.shoot?.metadata.uid;
        return (
          isRecorded &&
          !cluster.closedAt &&
          garden.patch({ metadata: { labels: { 'shootkeeper.dev/cluster-id': null } } })
        );
      }
      case 'hibernate':
      case 'wake':
        if (garden.patch({ spec: { hibernation: { enabled: deed === 'hibernate' } } }) !== 200) return;
        this.outsiderPowerVersion = Number(garden.shoot!.metadata.resourceVersion);
        return cluster.state === 'retained' || (this.asleep = undefined);
      case 'take the name':
        return garden.create({ metadata: NAME, spec: {} }, 'stranger');
      case 'apply an old manifest': {
        const { metadata, spec } = (cluster.shoot && garden.truths.get(cluster.shoot.metadata.uid)!.last) ?? {};
        const { [FORCE]: _forced, ...annotations } = metadata?.annotations ?? {};
        return (
          metadata && garden.create({ metadata: { ...NAME, labels: metadata.labels, annotations }, spec }, 'stranger')
        );
      }
    }
  }
}
