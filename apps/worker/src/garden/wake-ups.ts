import type { ShootChange } from '@app/gardener';
import type { Cluster } from '@app/lifecycle';
import type { Ending } from '@app/store';

export type Change = Pick<ShootChange, 'name' | 'deleted' | 'digest'>;

type Passed = { cluster: Pick<Cluster, 'state'>; ending: Ending | null };

function endedOn({ deleted, digest }: Change, { cluster, ending }: Passed): boolean {
  return deleted ? cluster.state === 'deleted' : digest === ending?.seenDigest;
}

/**
 * Wakes a cluster when its Shoot changes, but not during a pass of this process. Most changes in that time are the
 * pass's own writes, whose events came sooner than their replies, so only one that the pass did not end on counts.
 */
export class WakeUps {
  private readonly heldBack = new Map<string, Change | null>();

  constructor(private readonly wake: (clusterId: string, change: Change) => void) {}

  changed(clusterId: string, change: Change): void {
    if (this.heldBack.has(clusterId)) this.heldBack.set(clusterId, change);
    else this.wake(clusterId, change);
  }

  async during<Pass extends Passed>(clusterId: string, run: () => Promise<Pass>): Promise<Pass> {
    // The cluster may have a job in each queue. The pass that came first answers for the changes.
    if (this.heldBack.has(clusterId)) return run();
    this.heldBack.set(clusterId, null);
    let pass: Pass | undefined;
    try {
      return (pass = await run());
    } finally {
      const change = this.heldBack.get(clusterId);
      this.heldBack.delete(clusterId);
      if (change && !(pass && endedOn(change, pass))) this.wake(clusterId, change);
    }
  }
}
