import { LEASE_SECONDS, PassRepository } from '@app/store';
import { log } from '@app/telemetry';
import { Injectable, type OnApplicationShutdown } from '@nestjs/common';

/** Renews the leases of this process's passes, which may have to wait for the rate limit or a slow garden. */
@Injectable()
export class Leases implements OnApplicationShutdown {
  private readonly held = new Set<{ clusterId: string; passId: string }>();
  private readonly timer = setInterval(() => void this.renew(), (LEASE_SECONDS * 1000) / 3).unref();

  constructor(private readonly passes: PassRepository) {}

  async holding(clusterId: string, passId: string, work: () => Promise<void>): Promise<void> {
    const lease = { clusterId, passId };
    this.held.add(lease);
    try {
      await work();
    } finally {
      this.held.delete(lease);
    }
  }

  onApplicationShutdown(): void {
    clearInterval(this.timer);
  }

  private async renew(): Promise<void> {
    if (this.held.size === 0) return;
    await this.passes.renew([...this.held]).catch((error: unknown) => log.debug({ error }, 'Leases were not renewed'));
  }
}
