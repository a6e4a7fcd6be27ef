import { randomUUID } from 'node:crypto';
import { WorkerSettings } from '@app/config';
import { after, type Exchange, decide, type Decision, type ObservedShoot, observedAfter } from '@app/lifecycle';
import { type Claim, type Ending, PassRepository } from '@app/store';
import { log, withLogContext } from '@app/telemetry';
import { Injectable } from '@nestjs/common';
import { Fleet } from '../garden/fleet.js';
import { GardenActions } from './garden-actions.js';
import { type Lease, Leases } from './leases.js';
import { Sweep } from './sweep.js';

/** More than any sequence of steps needs. It ends a pass whose Shoot keeps changing under it. */
const MAX_TURNS = 20;
const CONTENDED_DELAY_SECONDS = 1;
const FAILED_DELAY_SECONDS = 5;

/** One pass over one cluster: load, decide, record, act, and decide again until there is nothing to send. */
@Injectable()
export class PassRunner {
  constructor(
    private readonly settings: WorkerSettings,
    private readonly passes: PassRepository,
    private readonly fleet: Fleet,
    private readonly actions: GardenActions,
    private readonly leases: Leases,
    private readonly sweep: Sweep,
  ) {}

  run(clusterId: string): Promise<void> {
    const passId = randomUUID();
    const pass = (): Promise<Ending | null> => this.leases.holding(clusterId, passId, (lease) => this.pass(lease));
    return withLogContext({ passId }, () => this.fleet.wakeUps.during(clusterId, pass));
  }

  /** Null if the cluster is another pass's, or is left for later. */
  private async pass(lease: Lease): Promise<Ending | null> {
    const turns = { left: MAX_TURNS };
    for (;;) {
      const claim = await this.passes.claim(lease.clusterId, lease.passId);
      if (!claim) return null;
      if (turns.left <= 0) {
        await this.passes.postpone(claim, CONTENDED_DELAY_SECONDS);
        return null;
      }
      try {
        const ending = await this.takeTurns(claim, lease, turns);
        if (ending) return ending;
      } catch (error) {
        await this.passes.postpone(claim, FAILED_DELAY_SECONDS).catch(() => {});
        throw error;
      }
    }
  }

  /** Null if a request or a change of rules got in first, so that the cluster must be loaded again. */
  private async takeTurns(first: Claim, lease: Lease, turns: { left: number }): Promise<Ending | null> {
    const claimedAt = performance.now();
    let claim = first;
    let observed: ObservedShoot = this.fleet.namespace(claim.cluster.namespace)?.observe(claim.cluster) ?? {
      kind: 'unknown',
    };
    let attempt: Exchange | undefined;
    while (turns.left-- > 0) {
      // PostgreSQL's clock, moved on by one that cannot be set.
      const now = after(first.now, (performance.now() - claimedAt) / 1000);
      const decision = decide(claim.cluster, observed, claim.policy, {
        ...{ now, newId: randomUUID, attempt, pauses: claim.pauses, unblocking: claim.unblocking },
        ...{ installation: this.fleet.installation, finalizer: this.settings.finalizer },
      });
      const { action, cluster } = decision;
      const end = action
        ? undefined
        : { seenDigest: observed.kind === 'present' ? this.fleet.digest(observed.shoot) : null };
      const recorded = await this.passes.record(claim, decision, end);
      if (!recorded) return null;
      logTransitions(decision);
      if (!action) {
        if (cluster.dueAt) this.sweep.expectIn(Date.parse(cluster.dueAt) - Date.parse(now));
        return end ?? null;
      }
      claim = recorded;
      attempt = { action, outcome: await this.actions.perform(cluster, action, observed, lease) };
      logAttempt(attempt);
      observed = observedAfter(attempt, observed);
    }
    return null;
  }
}

function logTransitions({ transitions }: Decision): void {
  for (const { from, to, reason, actor, message } of transitions) log.info({ from, to, reason, actor }, message);
}

function logAttempt({ action: { step }, outcome }: Exchange): void {
  if ('message' in outcome) log.warn({ step, outcome: outcome.kind }, outcome.message);
  else log.debug({ step, outcome: outcome.kind }, 'Asked the garden');
}
