import { LEASE_SECONDS, PassRepository } from '@app/store';
import { log } from '@app/telemetry';
import { Injectable, type OnApplicationShutdown } from '@nestjs/common';

/** One pass's hold on its cluster. It is timed from before PostgreSQL was asked, so it never seems longer than it is. */
export class Lease {
  renewedAt = performance.now();

  constructor(
    readonly clusterId: string,
    readonly passId: string,
  ) {}

  /** If so, another worker may have taken the cluster further, and what this pass decided is out of date. */
  get hasLapsed(): boolean {
    return performance.now() - this.renewedAt > LEASE_SECONDS * 1000;
  }
}

/** Renews the leases of this process's passes, which may have to wait for the rate limit or a slow garden. */
@Injectable()
export class Leases implements OnApplicationShutdown {
  private readonly held = new Set<Lease>();
  private readonly timer = setInterval(() => void this.renew(), (LEASE_SECONDS * 1000) / 3).unref();

  constructor(private readonly passes: PassRepository) {}

  async holding<T>(clusterId: string, passId: string, work: (lease: Lease) => Promise<T>): Promise<T> {
    const lease = new Lease(clusterId, passId);
    this.held.add(lease);
    try {
      return await work(lease);
    } finally {
      this.held.delete(lease);
    }
  }

  onApplicationShutdown(): void {
    clearInterval(this.timer);
  }

  private async renew(): Promise<void> {
    if (this.held.size === 0) return;
    const askedAt = performance.now();
    try {
      const renewed = new Set(await this.passes.renew([...this.held]));
      for (const lease of this.held)
        if (renewed.has(lease.passId)) lease.renewedAt = Math.max(lease.renewedAt, askedAt);
    } catch (error) {
      log.debug({ error }, 'Leases were not renewed');
    }
  }
}
