import { type ClusterConnection, Garden, GardenError, type Guarded, readInventory } from '@app/gardener';
import type { Cluster } from '@app/lifecycle';
import { LeakRepository } from '@app/store';
import { Injectable } from '@nestjs/common';

/** A cluster that does not answer holds its deletion up for this long at each address. */
const SILENCE_MS = 5000;
/** A large cluster that keeps answering gets this long. The wait for the garden's rate limit does not count. */
const READING_MS = 60_000;
const MAX_THROTTLED_TRIES = 5;

/** Records what a cluster has in the cloud, for its leak report. */
@Injectable()
export class Inventory {
  constructor(
    private readonly garden: Garden,
    private readonly leaks: LeakRepository,
  ) {}

  /**
   * Keeps what could be read, and throws a GardenError if that is not everything. The error has `retryAfterSeconds`
   * only if the garden was unavailable, so that the cluster itself has not been tried.
   */
  async take(cluster: Cluster, guard: Guarded): Promise<void> {
    const connection = await this.enter(cluster, guard).catch(async (error: unknown) => {
      if (!(error instanceof GardenError)) throw error;
      await this.leaks.saveInventoryFailure(cluster.id, error.message);
      if (error.kind !== 'unavailable') throw error;
      throw new GardenError(error.message, { ...error, retryAfterSeconds: error.retryAfterSeconds ?? 1 });
    });
    const deadline = setTimeout(() => connection.close(), READING_MS);
    const { items, unread, nothingRead } = await readInventory(connection).finally(() => {
      clearTimeout(deadline);
      connection.close();
    });
    const gaps = unread.join(' ') || null;
    if (gaps && nothingRead) await this.leaks.saveInventoryFailure(cluster.id, gaps);
    else await this.leaks.saveInventory(cluster.id, items, gaps);
    if (gaps) throw new GardenError(gaps, { kind: 'unavailable' });
  }

  /** After a 429 the rate limiter holds every request back, the DELETE too, so asking again delays nothing more. */
  private async enter(cluster: Cluster, guard: Guarded): Promise<ClusterConnection> {
    for (let tries = 1; ; tries++) {
      try {
        return await this.garden.enterCluster(cluster, { access: 'viewer', timeoutMs: SILENCE_MS, ...guard });
      } catch (error) {
        if (!(error instanceof GardenError && error.status === 429) || tries === MAX_THROTTLED_TRIES) throw error;
      }
    }
  }
}
