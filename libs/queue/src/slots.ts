import { type Leave, Turns } from '@app/turns';

/** One slot in this many is kept for tenants that have no job running. */
const KEPT_ONE_IN = 8;
const PATIENCE_MS = 500;

/**
 * Keeps slow jobs of one tenant from filling a worker. A tenant's first job always runs. Its others share fewer slots
 * than the worker has, so the worker goes on taking jobs, and the next tenant's turn comes.
 */
export class Slots {
  private readonly withFirstJob = new Set<string>();
  private readonly shared: Turns;

  constructor(concurrency: number) {
    this.shared = new Turns({ total: concurrency - 1 - Math.floor(concurrency / KEPT_ONE_IN), perLane: Infinity });
  }

  /** Null if no slot comes free soon. The job must then end without running. */
  enter(tenant: string): Promise<Leave | null> {
    if (!this.withFirstJob.has(tenant)) {
      this.withFirstJob.add(tenant);
      return Promise.resolve(() => void this.withFirstJob.delete(tenant));
    }
    return new Promise((resolve) => {
      let onTurn: (leave: Leave) => void = resolve;
      const timer = setTimeout(() => {
        onTurn = (leave) => leave();
        resolve(null);
      }, PATIENCE_MS);
      void this.shared.enter(tenant).then((leave) => {
        clearTimeout(timer);
        onTurn(leave);
      });
    });
  }
}
