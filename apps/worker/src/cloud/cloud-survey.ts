import { type CloudAccount, findResources, locate, track, type Tracking } from '@app/cloud';
import { Namespaces } from '@app/commands';
import { GardenError } from '@app/gardener';
import { type Cluster, factsOf, forcedAtOf, isBeingDeleted } from '@app/lifecycle';
import { LeakSearch } from '@app/store';
import { Injectable } from '@nestjs/common';

export interface Survey extends Tracking {
  /** While Gardener still works on the Shoot, an empty account proves nothing yet. */
  isShootGone: boolean;
}

/** Looks into the cloud account, and tells a cluster's resources from those of a later Shoot with the same name. */
@Injectable()
export class CloudSurvey {
  constructor(
    private readonly leaks: LeakSearch,
    private readonly namespaces: Namespaces,
  ) {}

  async take(
    cluster: Cluster,
    account: CloudAccount,
    before: Tracking,
    now: Date,
    signal: AbortSignal,
  ): Promise<Survey> {
    const failed = (error: string): Survey => ({ ...before, error, isShootGone: false });
    const location = locate(factsOf(cluster.shoot ?? cluster));
    if (!location) return failed('The Shoot has no technical id or no region, so there is nothing to search for.');
    const findings = await findResources(account, location, signal);

    // Successors are looked for after the cloud, so that one which began during the search is seen.
    const shoot = await this.namespaces.shootUnderName(cluster).catch((error: unknown) => {
      if (error instanceof GardenError) return error;
      throw error;
    });
    if (shoot instanceof GardenError)
      return failed(`The garden cannot tell whether a Shoot uses these resources. ${shoot.message}`);
    const isOwn = shoot !== null && shoot.metadata.uid === cluster.shoot?.metadata.uid;
    if (isOwn && !isBeingDeleted(shoot))
      return failed('The Shoot is still in the garden and is not being deleted, so its resources are in use.');

    const { successor, nameWasReused } = (await this.leaks.contextsOf([cluster.id])).get(cluster.id) ?? {};
    const lives = !isOwn && (shoot !== null || Boolean(successor));
    // The garden is not asked about a namespace that is no longer managed here, so it may hold a successor.
    const mayHaveSuccessor = lives || nameWasReused || !this.namespaces.all.includes(cluster.namespace);
    const tracking = track(before, findings, {
      now: now.toISOString(),
      successor: mayHaveSuccessor ? { since: cluster.closedAt ?? now.toISOString(), lives } : null,
      wasGraceful: cluster.state === 'deleted' && !(cluster.deletion && forcedAtOf(cluster.deletion)),
    });
    return { ...tracking, isShootGone: !isOwn };
  }
}
