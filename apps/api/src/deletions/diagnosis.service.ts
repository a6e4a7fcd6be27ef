import { AllowedActions, unlessGardenFails } from '@app/commands';
import type { Blocker, Diagnosis, Principal } from '@app/contract';
import { Garden, GardenError, inspectCluster } from '@app/gardener';
import { type Cluster, diagnose, factsOf, isApiServerAsleep, isClosed, type Shoot, trackErrors } from '@app/lifecycle';
import { Injectable } from '@nestjs/common';
import { ClusterReader } from '../clusters/cluster-reader.js';
import { blockersInside } from './blockers-inside.js';
import { adviseRemoval, CloudBlockers } from './cloud-blockers.js';

/** For the garden, the cluster and the cloud together, which leaves time to answer within five seconds. */
const PATIENCE_MS = 4000;
const GARDEN_UNREACHABLE: Blocker = {
  type: 'garden_unreachable',
  message: 'The garden does not answer, so this is the Shoot as it was last seen.',
};

@Injectable()
export class DiagnosisService {
  constructor(
    private readonly reader: ClusterReader,
    private readonly garden: Garden,
    private readonly actions: AllowedActions,
    private readonly cloud: CloudBlockers,
  ) {}

  async diagnose(caller: Principal, id: string): Promise<Diagnosis> {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    const { cluster: recorded, policy, pauses, moment } = await this.reader.situationOf(caller, id);
    const { now } = moment;
    const isWatched = recorded.shoot !== null && !isClosed(recorded);
    const read = isWatched ? await unlessGardenFails((signal) => this.garden.getShoot(recorded, { signal })) : null;
    const live = read?.metadata.uid === recorded.shoot?.metadata.uid ? read : null;
    const [inside, inCloud] = live
      ? await Promise.all([this.lookInside(recorded, live, signal), this.cloud.of(recorded, live, signal)])
      : [[], []];

    const { deletion } = recorded;
    const cluster =
      live && deletion
        ? { ...recorded, deletion: { ...deletion, errorsSeen: trackErrors(deletion.errorsSeen, live, now) } }
        : recorded;
    const stuckInside = inside.some(({ type }) => type === 'terminating');
    // A request is judged on the recorded Shoot, so that is what the advice keeps to.
    const { allowedActions } = await this.actions.contextOf(caller, recorded);
    const forceCase = { cluster, shoot: live ?? recorded.shoot, policy, pauses, now };
    const diagnosis = diagnose(forceCase, stuckInside, allowedActions);
    const stale = read === undefined ? [GARDEN_UNREACHABLE] : [];
    return adviseRemoval({ ...diagnosis, blockers: [...stale, ...inCloud, ...diagnosis.blockers, ...inside] });
  }

  private async lookInside(cluster: Cluster, shoot: Shoot, signal: AbortSignal): Promise<Blocker[]> {
    if (isApiServerAsleep(shoot) || factsOf(shoot).apiServerUrl === null) return [];
    try {
      const connection = await this.garden.enterCluster(cluster, { access: 'viewer', signal });
      return blockersInside(await inspectCluster(connection, { signal }).finally(() => connection.close()));
    } catch (error) {
      if (!(error instanceof GardenError)) throw error;
      return [
        { type: 'cluster_unreachable', message: `shootkeeper could not look inside the cluster. ${error.message}` },
      ];
    }
  }
}
