import { randomUUID } from 'node:crypto';
import { WorkerSettings } from '@app/config';
import {
  after,
  type Exchange,
  type Cluster,
  decide,
  type Decision,
  type ObservedShoot,
  observedAfter,
  type Pause,
} from '@app/lifecycle';
import { type Claim, type Ending, PassRepository } from '@app/store';
import { log } from '@app/telemetry';
import { Injectable } from '@nestjs/common';
import { Fleet } from '../garden/fleet.js';
import { RepeatedWrites } from '../metrics/repeated-writes.js';
import type { Lease } from '../runner/lease.js';
import { GardenActions } from './garden-actions.js';
import { VersionExpiries } from './version-expiries.js';

/** More than any sequence of steps needs. It ends a pass whose Shoot keeps changing under it. */
const MAX_DECISIONS = 20;
const CONTENDED_DELAY_SECONDS = 1;
const FAILED_DELAY_SECONDS = 5;

/** What a pass has done so far. */
export interface PassRecord {
  /** As it was last stored. */
  cluster: Cluster;
  pauses: Pause[];
  decisions: number;
  attempts: Exchange[];
  /** Null if the pass lost its lease, or left the rest for later. */
  ending: Ending | null;
  dueInSeconds?: number;
}

/** What the next decision starts from. */
interface Seen {
  observed: ObservedShoot;
  attempt?: Exchange;
}

/** One pass over one cluster: decide, record, act, and decide again until there is nothing to send. */
@Injectable()
export class DecideLoop {
  constructor(
    private readonly settings: WorkerSettings,
    private readonly passes: PassRepository,
    private readonly versions: VersionExpiries,
    private readonly fleet: Fleet,
    private readonly actions: GardenActions,
    private readonly repeats: RepeatedWrites,
  ) {}

  async run(first: Claim, lease: Lease): Promise<PassRecord> {
    const pass: PassRecord = { cluster: first.cluster, pauses: first.pauses, decisions: 0, attempts: [], ending: null };
    let unrecorded: Seen | null = null;
    for (let claim: Claim | null = first; claim; claim = await this.passes.claim(lease)) {
      if (pass.decisions >= MAX_DECISIONS) {
        await this.passes.postpone(claim, CONTENDED_DELAY_SECONDS);
        break;
      }
      try {
        // An outcome still counts if only a policy or a pause got in first. After a request, it might be taken for that one's.
        const isAsWeLeftIt = claim.cluster.updatedAt === pass.cluster.updatedAt && lease.secondsLeft > 0;
        const seen: Seen = unrecorded?.attempt && isAsWeLeftIt ? unrecorded : this.fromWatch(claim.cluster);
        unrecorded = await this.decideAndAct(claim, seen, lease, pass);
      } catch (error) {
        await this.passes.postpone(claim, FAILED_DELAY_SECONDS).catch(() => {});
        throw error;
      }
      if (pass.ending) break;
    }
    return pass;
  }

  private fromWatch(cluster: Cluster): Seen {
    return { observed: this.fleet.namespace(cluster.namespace)?.observe(cluster) ?? { kind: 'unknown' } };
  }

  /** If a request or a change of rules gets in first, it gives what it could not record. The cluster is then loaded again. */
  private async decideAndAct(first: Claim, seen: Seen, lease: Lease, pass: PassRecord): Promise<Seen | null> {
    const claimedAt = performance.now();
    let claim = first;
    let { observed, attempt } = seen;
    while (pass.decisions++ < MAX_DECISIONS) {
      const current = await this.versions.withExpiry(claim.cluster, observed);
      // PostgreSQL's clock, moved on by one that cannot be set.
      const now = after(first.now, (performance.now() - claimedAt) / 1000);
      const decision = decide(current, observed, claim.policy, {
        ...{ now, newId: randomUUID, attempt, pauses: claim.pauses, unblocking: claim.unblocking },
        ...{ installation: this.fleet.installation, finalizer: this.settings.finalizer },
      });
      const { action, cluster } = decision;
      const ending = { seenDigest: !action && observed.kind === 'present' ? this.fleet.digest(observed.shoot) : null };
      const recorded =
        !attempt && onlyLooks(decision)
          ? claim
          : await this.passes.record(claim, decision, action ? undefined : ending);
      if (!recorded) return { observed, attempt };
      logTransitions(decision);
      pass.cluster = recorded.cluster;
      pass.pauses = claim.pauses;
      if (!action) {
        pass.ending = ending;
        if (cluster.dueAt) pass.dueInSeconds = (Date.parse(cluster.dueAt) - Date.parse(now)) / 1000;
        return null;
      }
      claim = recorded;
      this.repeats.note(cluster, action);
      attempt = { action, outcome: await this.actions.perform(cluster, action, observed, lease) };
      logAttempt(attempt);
      pass.attempts.push(attempt);
      observed = observedAfter(attempt, observed);
    }
    return null;
  }
}

/** A read has no intent to store first, and the decision after it comes to the same conclusions again. */
function onlyLooks({ action, transitions, effects }: Decision): boolean {
  return (action?.verb === 'read' || action?.verb === 'takeInventory') && transitions.length + effects.length === 0;
}

function logTransitions({ transitions }: Decision): void {
  for (const { from, to, reason, actor, message } of transitions) log.info({ from, to, reason, actor }, message);
}

function logAttempt({ action: { step }, outcome }: Exchange): void {
  if ('mayHaveLanded' in outcome) log.warn({ step, outcome: outcome.kind }, outcome.message);
  else log.debug({ step, outcome: outcome.kind }, 'Asked the garden');
}
